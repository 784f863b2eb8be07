"""A pair that comes after the draw always has a way in, and costs its group as few rounds as can be."""

from itertools import combinations

import pytest

from tests.factories import TournamentFactory, enter, match_of, summaries
from tests.forms import forms_in, press
from tests.journeys.steps import pairings, stage
from tests.leagues import calendar_of, league, paste, plays_twice_in_a_round
from tournament.entrants.services.entrants import add_pairs
from tournament.rosters.roster import Pair
from tournament.stages.services.draw_edits import admit_late_pair

pytestmark = pytest.mark.django_db
BYE, AGAIN, YES = "Put it in the draw", "Draw again with it", "Yes, go ahead"


def arrive(tournament, name="Late"):
    return add_pairs(tournament, [Pair(name)], "owner")[0]


def offered(desk, tournament, page):
    response = desk.get(f"/o/{tournament.slug}/{page}/")
    return {BYE, AGAIN} & {button for form in forms_in(response) for button in form.buttons}


@pytest.mark.parametrize("page", ["pairs/5", "stages/1"])
def test_a_full_bracket_offers_no_bye_and_is_drawn_again_with_the_pair(desk, page):
    tournament = TournamentFactory()
    arrive(tournament)
    arrive(tournament, "Later")
    assert offered(desk, tournament, page) == {AGAIN}
    press(desk, press(desk, desk.get(f"/o/{tournament.slug}/{page}/"), AGAIN), YES)
    assert (stage(tournament).status, stage(tournament).drawn_from) == ("draft", [1, 2, 3, 4, 5])


def test_drawing_again_lists_the_play_that_it_would_void(desk):
    tournament = TournamentFactory()
    enter(match_of(tournament, "P1"), "resultado 2-0")
    arrive(tournament)
    asked = press(desk, desk.get(f"/o/{tournament.slug}/pairs/5/"), AGAIN)
    assert (asked.context["items"], stage(tournament).status) == (["Semifinal: P1 – P4"], "published")
    press(desk, asked, YES)
    assert stage(tournament).seeds.count() == 5


def test_a_bye_is_offered_only_while_its_pair_has_yet_to_play(desk, api):
    tournament = TournamentFactory(pairs=3)
    arrive(tournament)
    assert offered(desk, tournament, "pairs/4") == {BYE, AGAIN}
    enter(match_of(tournament, "P2"), "resultado 2-0")
    enter(match_of(tournament, "P1"), "envido A")
    assert offered(desk, tournament, "pairs/4") == {AGAIN}
    refusal = api("post", f"/tournaments/{tournament.slug}/stages/1/late-pair", {"entrant": 4}).json()
    assert (refusal["code"], "sorte" in refusal["message"]) == ("no_bye", True)


@pytest.mark.parametrize(
    ("pairs", "legs", "rounds"), [(2, 1, 3), (3, 1, 3), (4, 1, 5), (4, 2, 10), (5, 2, 10), (8, 1, 9)]
)
def test_a_group_that_has_not_begun_takes_a_pair_in_the_fewest_rounds(pairs, legs, rounds):
    tournament = league(pairs, tables=4, legs=legs)
    called = {(each.id, each.table, each.round) for each in summaries(tournament, round__number=1)}
    admit_late_pair(stage(tournament), arrive(tournament), "owner")
    names = sorted(tournament.entrants.values_list("name", flat=True))
    assert sorted(tuple(sorted(each)) for each in pairings(tournament)) == sorted([*combinations(names, 2)] * legs)
    assert (max(each.round for each in summaries(tournament)), plays_twice_in_a_round(tournament)) == (rounds, [])
    assert called <= {(each.id, each.table, each.round) for each in summaries(tournament)}


@pytest.mark.parametrize(
    "settle",
    [
        lambda tournament: enter(match_of(tournament, "P1", "P4"), "resultado 2-0"),
        lambda tournament: paste(tournament, "2; 15/01/2099 21:00; Casal; P1; P2"),
    ],
)
def test_matches_keep_their_rounds_once_the_group_has_play_or_a_calendar_made_by_hand(settle):
    tournament = league()
    settle(tournament)
    before = calendar_of(tournament)
    admit_late_pair(stage(tournament), arrive(tournament), "owner")
    assert [row for row in calendar_of(tournament) if "Late" not in row] == before
