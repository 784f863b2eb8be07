"""A pair withdraws, and its results are kept or annulled."""

import pytest

from tests.factories import TournamentFactory, match_of, play_ready
from tests.forms import press
from tests.given_groups import league, table_rows
from tests.journeys.steps import beats, kinds, pair, stage
from tests.reading import text
from tournament.entrants.services.withdrawals import bring_back, withdraw
from tournament.stages.selectors.progress import Progress
from tournament.stages.services import draws

pytestmark = pytest.mark.django_db

CALL, PAGE = "/tournaments/lliga/entrants/4/withdraw", "/o/lliga/pairs/4/"
KEPT = [("P1", 2, 2), ("P3", 1, 1), ("P2", 2, 0), ("P4", 3, 1)]
ANNULLED = [("P1", 1, 1), ("P3", 0, 0), ("P2", 1, 0), ("P4", 0, 0)]


@pytest.fixture
def under_way():
    tournament = league({"Única": 4})
    for winner, loser in (("P1", "P4"), ("P4", "P2"), ("P1", "P2")):
        beats(tournament, winner, loser)
    return tournament


def test_by_the_api_it_can_be_changed_either_way_and_undone(api, under_way):
    before = table_rows(api, "played", "wins")
    for body, expected in (
        ({"annul": True}, ANNULLED),
        ({}, ANNULLED),
        ({"annul": False}, KEPT),
        ({"annul": True}, ANNULLED),
    ):
        assert api("post", CALL, body).status_code == 200
        assert table_rows(api, "played", "wins") == expected
    assert api("get", "/tournaments/lliga/standings").json()[0]["annulled"] == [4]
    assert api("post", CALL, {"withdrawn": False, "annul": True}).json()["code"] == "not_withdrawn"
    api("post", CALL, {"withdrawn": False})
    assert table_rows(api, "played", "wins") == before


def test_by_clicking(api, desk, under_way):
    before = table_rows(api, "played", "wins")
    press(desk, press(desk, desk.get(PAGE), "Withdraw"), "Yes, go ahead", results="annul")
    assert table_rows(api, "played", "wins") == ANNULLED
    assert "P4 : Its matches are annulled" in text(desk, "/t/lliga/standings/")
    assert "keeps its results" not in text(desk, "/t/lliga/standings/")
    assert "does not count in the table" in text(desk, match_of(under_way, "P1", "P4").get_absolute_url())
    assert "does not count in the table" not in text(desk, match_of(under_way, "P1", "P2").get_absolute_url())
    assert text(desk, "/t/lliga/results.csv").count("Annulled") == 3
    for button, expected in (("Count its results again", KEPT), ("Annul its results", ANNULLED)):
        press(desk, press(desk, desk.get(PAGE), button), "Yes, go ahead")
        assert table_rows(api, "played", "wins") == expected
    asking = press(desk, desk.get(PAGE), "Let it come back")
    assert "will count again" in asking.text
    press(desk, asking, "Undo the withdrawal")
    assert table_rows(api, "played", "wins") == before


def test_an_old_page_cannot_annul_a_pair_that_is_back(api, desk, under_way):
    press(desk, press(desk, desk.get(PAGE), "Withdraw"), "Yes, go ahead")
    assert table_rows(api, "played", "wins") == KEPT
    asking = press(desk, desk.get(PAGE), "Annul its results")
    bring_back(pair(under_way, "P4"), "owner")
    assert "Only the results of a pair that has withdrawn" in press(desk, asking, "Yes, go ahead").text
    assert not stage(under_way).seeds.filter(is_annulled=True).exists()


def test_a_champion_can_be_disqualified_after_the_last_round_and_reinstated():
    tournament = league({"Única": 3})
    play_ready(tournament)
    for annul, champion in ((True, "P2"), (False, "P1")):
        withdraw(pair(tournament, "P1"), "owner", annul=annul)
        assert Progress(tournament).champion.name == champion


def test_its_group_counts_as_the_smaller():
    tournament = league({"Nord": 3, "Sud": 3}, {}, advance=1, best_runners_up=1)
    withdraw(pair(tournament, "P3"), "owner", annul=True)
    assert Progress(tournament).standings(stage(tournament)).qualification().per_match


def test_a_table_that_a_later_one_rests_on_stays_as_it_was(api):
    tournament = league({"Nord": 3, "Sud": 3}, {"format": "groups"})
    play_ready(tournament)
    draws.advance(tournament, "owner")
    before = table_rows(api, "played", "wins")
    api("post", "/tournaments/lliga/entrants/1/withdraw", {"annul": True})
    assert (table_rows(api, "played", "wins"), table_rows(api, "played", table=2)[-1]) == (before, ("P1", 0))
    assert kinds(tournament) == []


def test_from_a_bracket_it_annuls_the_table_before_and_the_draw_is_put_to_the_organizer(desk):
    tournament = league({"Nord": 3, "Sud": 3}, {}, advance=1)
    play_ready(tournament)
    draws.advance(tournament, "owner")
    told = press(desk, press(desk, desk.get(PAGE), "Withdraw"), "Yes, go ahead", results="annul")
    assert "other pairs would qualify now" in told.text
    bring_back(pair(tournament, "P4"), "owner")
    assert kinds(tournament) == []


def test_a_swiss_stage_goes_on_without_its_matches_or_its_bye(api):
    tournament = TournamentFactory(slug="lliga", pairs=7, stages=[{"format": "swiss"}])
    play_ready(tournament)
    for number in (4, 7):
        api("post", f"/tournaments/lliga/entrants/{number}/withdraw", {"annul": True})
    assert sum(wins for _name, wins in table_rows(api, "wins")) == 2
    draws.advance(tournament, "owner")
    assert kinds(tournament) == []
