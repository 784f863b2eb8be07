"""A stage whose groups are divisions."""

from pathlib import Path

import pytest

from scoring.transfer.exports.reading import read_export
from scoring.transfer.services.staging import store
from tests.circuits import circuit, edition, ranking
from tests.factories import TournamentFactory, play_ready
from tests.forms import forms_in, press
from tests.journeys.steps import play_a_ring
from tests.reading import text
from tournament.entrants.services.groups import move_pairs, rename_group
from tournament.models import Group
from tournament.pages.public.selectors.league import League
from tournament.pages.sharing.selectors.subjects import subject_of
from tournament.rosters.divisions import read_as_divisions
from tournament.rosters.roster import Pair
from tournament.setup.services.copying import copy_tournament
from tournament.stages.selectors.progress import Progress
from tournament.stages.services.draws import advance

GIVEN = {"format": "groups", "draw": "given"}
STAGE = "/o/lliga/stages/1/"
YES, NO = "Yes: the winner of the first is the champion", "No: they stand side by side"


def pairs_in(*groups):
    return [Pair(f"{group} {place}", group=group) for group in groups for place in (1, 2, 3)]


def league(*groups, **settings):
    tournament = TournamentFactory(slug="lliga", pairs=pairs_in(*groups), stages=[GIVEN | settings])
    play_ready(tournament)
    return tournament


def champion(tournament):
    return Progress(tournament).champion and Progress(tournament).champion.name


def places(api):
    return {each["name"]: each["rank"] for each in api("get", "/tournaments/lliga/ranking").json()}


@pytest.mark.parametrize(
    ("names", "header", "expected"),
    [
        (["Primera", "Segona"], "Grup", True),
        (["2.ª", "1ª"], "", True),
        (["1a Divisió", "2a Divisió"], "", True),
        (["División de Honor", "Primera"], "", True),
        (["Primera", "Segunda A", "Segunda B"], "", True),
        (["División Oro", "División Plata"], "", True),
        (["A", "B"], "División", True),
        (["A", "B"], "Grupo", False),
        (["Grupo 1", "Grupo 2"], "", False),
        (["Primera A", "Primera B"], "División", False),
        (["División Norte", "División Sur"], "", False),
        (["Quinta del 85", "Quinta del 90"], "", False),
        (["Quart de Poblet", "Manises"], "", False),
        (["Primera"], "División", False),
    ],
)
def test_which_names_say_so(names, header, expected):
    assert read_as_divisions(names, header) is expected


@pytest.mark.parametrize("groups", [("Primera", "Segona"), ("Segona", "Primera")])
def test_every_pair_of_one_ranks_above_every_pair_of_the_next(api, groups):
    league(*groups)
    read = api("get", "/tournaments/lliga").json()
    assert (read["champion"], read["stages"][0]["ranked_groups"]) == ("Primera 1", True)
    assert list(places(api).items()) == [
        (pair.name, rank) for rank, pair in enumerate(pairs_in("Primera", "Segona"), 1)
    ]


def test_groups_that_share_a_lower_rank_share_their_places(api, desk):
    groups = ("Primera", "Segunda A", "Segunda B", "Tercera")
    league(*groups)
    read = places(api)
    assert [read[pair.name] for pair in pairs_in(*groups)] == [1, 2, 3, 4, 6, 8, 4, 6, 8, 10, 11, 12]
    assert "Primera · Segunda A = Segunda B · Tercera" in text(desk, STAGE)


def test_nothing_shares_the_champions_place(api):
    league("Primera A", "Primera B", "Segunda", ranked_groups=True)
    assert list(places(api).values()) == list(range(1, 10))


@pytest.mark.parametrize(
    ("groups", "said", "expected"), [(("Or", "Argent"), True, "Or 1"), (("Primera", "Segona"), False, None)]
)
def test_what_is_said_outweighs_the_names(owner, groups, said, expected):
    assert champion(league(*groups, ranked_groups=said)) == expected


def test_groups_that_are_drawn_can_be_divisions(api):
    body = {"slug": "lliga", "name": "Lliga", "game": "truc", "entrants": [{"name": name} for name in "WXYZ"]}
    api("post", "/tournaments", body | {"stages": [{"format": "groups", "groups": 2, "ranked_groups": True}]})
    api("post", "/tournaments/lliga/advance")
    play_ready(Group.objects.first().stage.tournament)
    assert places(api) == {"W": 1, "Z": 2, "X": 3, "Y": 4}


def test_only_a_tie_for_the_title_must_be_settled(api):
    tournament = TournamentFactory(slug="lliga", pairs=pairs_in("Primera", "Segona"), stages=[GIVEN])
    play_a_ring(tournament, "Segona 1", "Segona 2", "Segona 3")
    assert (champion(tournament), places(api)["Segona 3"]) == ("Primera 1", 4)
    play_a_ring(tournament, "Primera 1", "Primera 2", "Primera 3")
    assert api("get", "/tournaments/lliga").json()["next_step"] == "settle_tie"
    api("post", "/tournaments/lliga/stages/1/ties", {"method": "decision", "entrants": [2, 1, 3], "reason": "Sorteig"})
    assert champion(tournament) == "Primera 2"


def test_an_earlier_versions_league_is_ranked_by_its_names_whichever_it_listed_first(owner, api):
    """In 0.2.0, a second season whose first pair had been relegated had Segona as its first group."""
    exported = (Path(__file__).parents[2] / "fixtures/divisions-3.json").read_bytes()
    imported = store(read_export(exported), owner, lambda _share: None)
    assert Group.objects.get(number=1).name == "Segona"
    tables = api("get", f"/tournaments/{imported.slug}/standings").json()
    assert (champion(imported), [each["group"] for each in tables]) == ("Alcúdia", ["Primera", "Segona"])
    assert subject_of(imported, "standings").lines[0].startswith("1. Alcúdia")
    assert League(imported.stages.get(), [], None).group.name == "Primera"


def test_where_the_names_do_not_say_the_desk_asks(desk):
    tournament = league("Or", "Argent")
    assert (champion(tournament), "Are these groups divisions?" in text(desk, "/o/lliga/")) == (None, True)
    asked = press(desk, desk.get(STAGE), YES)
    assert ("Argent 1, from place 1 to 4" in asked.text, champion(tournament)) == (True, None)
    page = press(desk, asked, "Yes, go ahead")
    assert champion(tournament) == "Or 1"
    for _twice in range(2):
        moved = press(desk, page, "Move “Argent” up")
        if "Yes, go ahead" in moved.text:
            press(desk, moved, "Yes, go ahead")
        assert champion(tournament) == "Argent 1"
    press(desk, press(desk, desk.get(STAGE), "They are not divisions"), "Yes, go ahead")
    assert (champion(tournament), "Are these groups divisions?" in text(desk, "/o/lliga/")) == (None, False)


def test_groups_that_feed_a_knockout_are_not_asked_about(desk):
    TournamentFactory(slug="lliga", pairs=pairs_in("A", "B"), stages=[GIVEN, {}])
    assert "divisions" not in text(desk, STAGE)


@pytest.mark.parametrize(
    ("header", "ticked", "answer", "stored"),
    [("División", ["yes"], {}, True), ("División", ["yes"], {"divisions": "no"}, False), ("Grupo", None, {}, None)],
)
def test_a_lists_preview_asks(desk, header, ticked, answer, stored):
    tournament = TournamentFactory(slug="lliga", pairs=0, drawn=False)
    rows = f"Pareja;{header}\nUns;A\nDos;A\nTres;B\nQuatre;B"
    page = press(desk, desk.get("/o/lliga/pairs/list/"), "See the preview", text=rows)
    assert (NO in page.text, forms_in(page)[-1].values.get("divisions")) == (True, ticked)
    press(desk, page, "Add these pairs", **answer)
    assert tournament.stages.get().ranked_groups is stored


def test_the_order_outlasts_a_copy_a_move_and_a_new_name(owner):
    copy = copy_tournament(league("Or", "Argent", ranked_groups=True), "Lliga 2028", owner, with_pairs=True)
    move_pairs(copy, [1], "Argent", "owner")
    move_pairs(copy, [4], "Or", "owner")
    rename_group(copy, "Or", "Zafir", "owner")
    advance(copy, "owner")
    play_ready(copy)
    assert champion(copy) == "Or 2"


def test_a_new_name_without_an_ordinal_keeps_the_champion(owner):
    rename_group(tournament := league("Primera", "Segona"), "Primera", "Or", "owner")
    assert champion(tournament) == "Primera 1"


def test_a_new_name_that_would_change_the_champion_asks_first(desk):
    tournament = league("Primera", "Segona")
    asked = press(desk, desk.get("/o/lliga/pairs/groups/"), "Rename", old="Segona", new="Honor")
    assert ("Champions: Segona 1, in place of Primera 1" in asked.text, champion(tournament)) == (True, "Primera 1")
    assert not tournament.entrants.filter(group="Honor").exists()
    press(desk, asked, "Yes, go ahead")
    assert champion(tournament) == "Segona 1"


def test_a_draw_that_leaves_the_given_groups_leaves_their_ranking(desk):
    stages = [GIVEN | {"ranked_groups": True}]
    tournament = TournamentFactory(slug="lliga", pairs=pairs_in("Or", "Argent"), stages=stages, drawn=False)
    press(desk, desk.get(STAGE), "Make the draw", draw="random")
    assert (tournament.stages.get().is_drawn, tournament.stages.get().ranked_groups) == (True, None)


def test_the_roll_of_honour_names_each_winner_of_groups_side_by_side(api, visitor):
    edition(circuit(), pairs_in("Norte", "Sur"), stages=[GIVEN])
    assert "Norte Norte 1 Sur Sur 1" in text(visitor, "/s/circuit/")
    [read] = api("get", "/series/circuit").json()["tournaments"]
    assert (read["champion"], read["group_winners"][1]) == (None, {"group": "Sur", "pair": "Sur 1"})
    assert ranking(api, by="pair")["Sur 1"] == (1, 100)
