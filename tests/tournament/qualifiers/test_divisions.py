"""Promotion and relegation."""

import pytest

from tests.factories import summaries
from tests.journeys.steps import beats
from tests.qualifiers import town
from tournament.entrants.services.entrants import add_pairs
from tournament.entrants.services.groups import play_in_named_groups
from tournament.rosters.roster import Pair
from tournament.stages.services.draws import advance

PRIMERA, SEGONA = ["Alcúdia", "Artà", "Búger"], ["Calvià", "Deià", "Llubí"]
SEASON = [
    {"tournament": "lliga", "group": group, "places": places, "into": into}
    for group, places, into in (
        ("Primera", [1, 2], "Primera"),
        ("Primera", [-1], "Segona"),
        ("segona", [1], "Primera"),
        (2, [2, 3], "Segona"),
    )
]
NEXT_YEAR = {"Primera": {"Alcúdia", "Artà", "Calvià"}, "Segona": {"Búger", "Deià", "Llubí"}}


@pytest.fixture
def league(owner):
    pairs = [Pair(name, group="Primera" if name in PRIMERA else "Segona") for name in PRIMERA + SEGONA]
    return town("lliga", pairs, stages=[{"format": "groups", "draw": "given"}])


def divisions(tournament):
    found = {}
    for name, group in tournament.entrants.filter(withdrawn=False).values_list("name", "group"):
        found.setdefault(group, set()).add(name)
    return found


def test_pairs_go_up_and_down(league, final, bring):
    bring(*SEASON)
    assert divisions(final) == NEXT_YEAR


def test_a_copy_that_has_last_years_pairs_moves_them(league, final, bring):
    add_pairs(final, [Pair(each.name, group=each.group) for each in league.entrants.all()], "owner")
    bring(SEASON[1], SEASON[2])
    assert divisions(final) == NEXT_YEAR


def test_when_the_promoted_pair_declines_the_next_goes_up(league, final, bring):
    bring(*SEASON)
    bring({"tournament": "lliga", "declined": [4]})
    assert divisions(final) == {"Primera": {"Alcúdia", "Artà", "Deià"}, "Segona": {"Búger", "Llubí"}}


def test_a_correction_after_the_draw_swaps_two_pairs_seats(league, final, bring):
    bring(*SEASON)
    play_in_named_groups(final, "owner")
    advance(final, "owner")
    assert bring({"tournament": "lliga", "declined": [4]})["code"] == "already_drawn"
    beats(league, "Deià", "Calvià")
    bring({"tournament": "lliga", "follow": True})
    assert divisions(final)["Primera"] == {"Alcúdia", "Artà", "Deià"}
    assert {seat.name for each in summaries(final, group__name="Primera") for seat in each.seats} == {
        "Alcúdia",
        "Artà",
        "Deià",
    }
