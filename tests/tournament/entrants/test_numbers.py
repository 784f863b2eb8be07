"""A list's numbers hold wherever they are free, and a pair's can change until it is in a published draw."""

import re

import pytest

from tests.factories import TournamentFactory
from tests.forms import press
from tests.journeys.steps import kinds, pair, stage
from tests.qualifiers import MURO, town
from tournament.entrants.services.entrants import add_pairs, remove
from tournament.qualifiers.selectors.holdings import holdings
from tournament.rosters.roster import Pair
from tournament.stages.services import drafts, draws

pytestmark = pytest.mark.django_db


def numbers(tournament):
    return list(tournament.entrants.values_list("number", "name"))


def previewed(desk, tournament, text):
    page = press(desk, desk.get(f"/o/{tournament.slug}/pairs/list/"), "See the preview", text=text)
    return page, [(int(number), name) for number, name in re.findall(r'<li value="(\d+)"><strong>([^<]+)', page.text)]


def edit(desk, tournament, old, **typed):
    return press(desk, desk.get(f"/o/{tournament.slug}/pairs/{old}/"), "Save", **typed)


def test_a_list_takes_the_number_of_a_pair_that_was_removed(desk):
    tournament = TournamentFactory(pairs=1, drawn=False)
    remove(pair(tournament, "P1"), "owner")
    page, shown = previewed(desk, tournament, "1- Cantonet\n2- Sol\n3- Mar\n4- Vicenchu")
    press(desk, page, "Add these pairs")
    assert numbers(tournament) == shown == [(1, "Cantonet"), (2, "Sol"), (3, "Mar"), (4, "Vicenchu")]


def test_the_preview_shows_the_number_that_a_pair_gets_in_place_of_one_that_is_taken(desk):
    tournament = TournamentFactory(pairs=1, drawn=False)
    page, shown = previewed(desk, tournament, "1- Cantonet\n2- Sol\n5- Mar")
    assert "Line 1: number 1 is not free, so this pair gets 6." in page.text
    press(desk, page, "Add these pairs")
    assert numbers(tournament)[1:] == shown == [(6, "Cantonet"), (2, "Sol"), (5, "Mar")]


def test_repeats_that_are_left_out_make_no_gap(desk):
    tournament = TournamentFactory(pairs=["Sol", "Mar"], drawn=False)
    page, shown = previewed(desk, tournament, "Sol\nMar\nLluna")
    press(desk, page, "Add these pairs", leave_out=[1, 2])
    assert numbers(tournament)[2:] == shown[2:] == [(3, "Lluna")]


def test_a_list_is_shown_again_if_one_of_its_numbers_has_been_taken_since(desk):
    tournament = TournamentFactory(pairs=0, drawn=False)
    page, _shown = previewed(desk, tournament, "1- Cantonet\n2- Sol")
    add_pairs(tournament, [Pair("Mar")], "owner")
    assert "so this pair gets 3" in press(desk, page, "Add these pairs").text
    assert numbers(tournament) == [(1, "Mar")]


def test_a_number_is_edited_to_a_free_one_and_a_slip_leaves_no_trace(desk):
    tournament = TournamentFactory(pairs=2, drawn=False)
    assert "Number 1 belongs to P1" in edit(desk, tournament, 2, number=1, club="La Tola").text
    assert not tournament.entrants.exclude(club="")
    edit(desk, tournament, 2, number=140)
    edit(desk, tournament, 140, number=14)
    add_pairs(tournament, [Pair("Mar")], "owner")
    assert numbers(tournament) == [(1, "P1"), (14, "P2"), (15, "Mar")]
    assert "Changed the number of P2 from 140 to 14" in desk.get(f"/o/{tournament.slug}/settings/audit/").text


@pytest.mark.parametrize("format", ["knockout", "groups", "swiss"])
def test_a_draft_follows_a_new_number_and_a_published_draw_fixes_it(api, format):
    tournament = TournamentFactory(pairs=5, drawn=False, stages=[{"format": format}])
    drafts.draft(stage(tournament), "owner")
    address = f"/tournaments/{tournament.slug}/entrants"
    assert api("patch", f"{address}/2", {"number": 1}).json()["code"] == "number_taken"
    assert api("patch", f"{address}/2", {"number": 9}).json()["number"] == 9
    assert (stage(tournament).drawn_from, kinds(tournament)) == ([1, 9, 3, 4, 5], [])
    draws.publish(stage(tournament), "owner")
    assert api("patch", f"{address}/9", {"number": 2}).json()["code"] == "already_drawn"


def test_a_page_from_before_a_number_changed_hands_touches_neither_pair(desk):
    tournament = TournamentFactory(pairs=2, drawn=False)
    old_pair, old_draw = (desk.get(f"/o/{tournament.slug}/{page}/") for page in ("pairs/1", "stages/1"))
    edit(desk, tournament, 1, number=7)
    edit(desk, tournament, 2, number=1)
    assert "Number 1 now belongs to P2" in press(desk, old_pair, "Remove").text
    assert "now belongs to P2" in press(desk, press(desk, old_pair, "Save", club="La Tola"), "Save").text
    assert "That stage has changed" in press(desk, old_draw, "Make the draw").text
    assert list(tournament.entrants.values_list("name", "club")) == [("P1", ""), ("P2", "")]


def test_a_qualifier_keeps_its_place_under_a_new_number_and_a_stranger_inherits_none(api, owner):
    town("muro", MURO)
    final = TournamentFactory(slug="final", pairs=0, drawn=False)
    api("post", "/tournaments/final/qualifiers", {"from": [{"tournament": "muro", "places": [1, 2]}]})
    api("patch", "/tournaments/final/entrants/1", {"number": 8})
    api("delete", "/tournaments/final/entrants/2")
    add_pairs(final, [Pair("Forasters", number=2)], "owner")
    assert numbers(final) == [(8, MURO[0].name), (2, "Forasters")]
    assert [held.entrant and held.entrant.number for held in holdings(final, owner)[0].places] == [8, None]
