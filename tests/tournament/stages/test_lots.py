"""On the pages a first stage is drawn by lot, unless the organizer seeds it."""

import pytest

from tests.forms import press
from tests.journeys.steps import stage
from tournament.entrants.services.entrants import add_pairs
from tournament.models import Tournament
from tournament.rosters.roster import Pair
from tournament.stages.services.draw_edits import resting_pairs

pytestmark = pytest.mark.django_db


@pytest.fixture
def made(desk):
    """Returns a tournament of twelve pairs, so that four have a bye."""
    press(desk, desk.get("/new/?game=truc"), "Create, and add the pairs", name="Copa")
    tournament = Tournament.objects.get()
    add_pairs(tournament, [Pair(f"P{number}") for number in range(1, 13)], "owner")
    return tournament


def byes(desk, tournament, random_seed, **typed):
    button = "Draw again" if stage(tournament).is_drawn else "Make the draw"
    press(desk, desk.get("/o/copa/stages/1/"), button, given_seed=random_seed, **typed)
    return {entrant.number for entrant in resting_pairs(stage(tournament))}


def ways(tournament):
    return list(tournament.stages.values_list("format", "draw"))


def test_any_pair_may_get_a_bye_unless_the_draw_is_seeded(desk, made):
    assert set().union(*(byes(desk, made, random_seed) for random_seed in range(12))) == set(range(1, 13))
    assert byes(desk, made, 1, draw="seeded") == {1, 2, 3, 4}


def test_a_pair_that_is_seeded_by_hand_keeps_its_seed(desk, made):
    assert "draw the rest by lot" in press(desk, desk.get("/o/copa/pairs/9/"), "Save", seed=1).text
    assert set.intersection(*(byes(desk, made, random_seed) for random_seed in range(6))) == {9}


def test_the_lot_stays_with_the_first_stage_and_later_ones_go_by_places(desk, made):
    desk.post("/o/copa/stages/adviser/", {"shape": "groups_knockout"})
    assert ways(made) == [("groups", "random"), ("knockout", "seeded")]
    desk.post("/o/copa/stages/2/earlier/")
    assert ways(made) == [("knockout", "random"), ("groups", "seeded")]
    desk.post("/o/copa/stages/1/remove/", {"confirmed": 1})
    assert ways(made) == [("groups", "random")]


def test_next_years_copy_of_a_seeded_tournament_is_by_lot(desk, made):
    byes(desk, made, 1, draw="seeded")
    press(desk, desk.get("/o/copa/settings/copy/"), "Make the copy", name="Copa Nova")
    assert (ways(made), ways(Tournament.objects.last())) == ([("knockout", "seeded")], [("knockout", "random")])


def test_a_format_that_replaces_given_groups_is_by_lot(desk, made):
    made.stages.update(format="groups", draw="given")
    desk.post("/o/copa/stages/adviser/", {"shape": "knockout"})
    assert ways(made) == [("knockout", "random")]


def test_the_api_draws_in_the_order_of_the_list(api):
    api("post", "/tournaments", {"slug": "copa", "name": "Copa", "game": "truc"})
    assert ways(Tournament.objects.get()) == [("knockout", "seeded")]
