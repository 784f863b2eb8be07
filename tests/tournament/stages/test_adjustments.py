"""Wins and games that are added to a pair's, or taken from them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.factories import TournamentFactory, play_ready
from tests.forms import press
from tests.given_groups import drawn_groups, league, table_rows
from tests.journeys.steps import kinds, pair, pairings, stage
from tests.reading import text
from tournament.rosters.roster import Pair
from tournament.stages.selectors.progress import Progress
from tournament.stages.services import drafts, draws, remedies
from tournament.stages.services.adjustments import adjust

pytestmark = pytest.mark.django_db

CALL, PAGE = "/tournaments/lliga/stages/1/adjustments", "/o/lliga/stages/1/adjustments/"
REASON = "Alineació indeguda a l'Alcúdia"
PENALTY = {"entrant": 1, "figure": "wins", "amount": -2, "reason": REASON}
TYPED = {"entrant": "1", "amount": "2", "reason": REASON}
TWO = {"Nord": 3, "Sud": 3}


def test_it_moves_wins_and_places_but_not_losses_and_can_be_removed(api):
    play_ready(league({"Única": 4}))
    before = table_rows(api, "wins", "losses", "games_won")
    made = api("post", CALL, PENALTY)
    assert table_rows(api, "wins", "losses") == [("P2", 2, 1), ("P1", 1, 0), ("P3", 1, 2), ("P4", 0, 3)]
    assert api("get", "/tournaments/lliga/standings").json()[0]["adjustments"] == [made.json()]
    assert api("get", "/tournaments/lliga").json()["champion"] == "P2"
    assert [api("delete", f"{CALL}/{made.json()['id']}").status_code for _twice in range(2)] == [204, 409]
    assert table_rows(api, "wins", "losses", "games_won") == before
    assert api("delete", f"{CALL}/{10**30}").json()["code"] == "no_such_adjustment"


def test_games_count_in_the_tiebreaks_and_for_the_club(api):
    pairs = [Pair("P1", club="El Pilar"), Pair("P2", club="La Mercé")]
    TournamentFactory(slug="lliga", pairs=pairs, stages=[{"format": "groups"}])
    api("post", CALL, PENALTY | {"figure": "games_won"})
    assert table_rows(api, "rank", "games_won", "game_difference") == [("P2", 1, 0, 0), ("P1", 2, -2, -2)]
    clubs = api("get", "/tournaments/lliga/clubs").json()
    assert [(each["club"], each["games_won"]) for each in clubs] == [("La Mercé", 0), ("El Pilar", -2)]


@pytest.mark.parametrize(
    "bad", [{"amount": 1000}, {"amount": 1.5}, {"reason": " "}, {"figure": "points"}, {"entrant": 7}]
)
def test_bad_ones_are_refused(api, bad):
    tournament = league(TWO)
    api("post", "/tournaments/lliga/entrants", {"name": "Tardana"})
    assert api("post", CALL, PENALTY | bad).status_code == 422
    assert not stage(tournament).adjustments.exists()


def test_nothing_is_no_amount_and_an_annulled_pair_has_no_figures(api):
    league(TWO)
    assert api("post", CALL, PENALTY | {"amount": 0}).json()["code"] == "bad_amount"
    api("post", "/tournaments/lliga/entrants/1/withdraw", {"annul": True})
    assert api("post", CALL, PENALTY).json()["code"] == "annulled"


def test_a_bracket_has_none(api):
    TournamentFactory(slug="lliga")
    assert api("post", CALL, PENALTY).json()["code"] == "no_table"


def test_with_the_stages_stamp_a_call_sent_twice_counts_once(api):
    league(TWO)
    stamp = api("get", "/tournaments/lliga/stages/1").json()["stamp"]
    assert [api("post", f"{CALL}?seen={stamp}", PENALTY).status_code for _twice in range(2)] == [201, 409]


def test_its_reason_shows_under_the_table_until_it_is_removed(desk):
    tournament = league(TWO)
    form = desk.get(PAGE)
    for _twice in range(2):
        press(desk, form, "Save", **TYPED)
    assert stage(tournament).adjustments.count() == 1
    shown = [
        "/t/lliga/",
        "/t/lliga/standings/",
        "/t/lliga/standings.csv",
        "/o/lliga/stages/1/",
        "/o/lliga/print/standings/",
    ]
    assert [each for each in shown if f"\N{MINUS SIGN}2 wins ({REASON})" not in text(desk, each)] == []
    assert "Apply it a second time?" in press(desk, desk.get(PAGE), "Save", **TYPED).text
    press(desk, press(desk, desk.get(PAGE), "Remove"), "Yes, go ahead")
    assert [each for each in shown if REASON in text(desk, each)] == []
    assert "Removed the adjustment of -2 for P1" in text(desk, "/o/lliga/settings/audit/")


def test_a_draft_of_the_next_stage_follows_it():
    tournament = league(TWO, {}, advance=1)
    play_ready(tournament)
    drafts.draft(stage(tournament, 2), "owner")
    adjust(stage(tournament), pair(tournament, "P1"), "wins", -2, REASON, "owner")
    assert drawn_groups(tournament, 2) == {"": ["P2", "P4"]}


def test_once_the_next_stage_is_published_the_organizer_is_asked_and_then_told(desk):
    tournament = league(TWO, {}, advance=1)
    play_ready(tournament)
    draws.advance(tournament, "owner")
    asking = press(desk, desk.get(PAGE), "Save", **TYPED)
    assert "P1, from place 1 to 2" in asking.text
    assert not stage(tournament).adjustments.exists()
    assert "other pairs would qualify now" in press(desk, asking, "Yes, go ahead").text
    remedies.follow_correction(stage(tournament, 2), "owner")
    assert pairings(tournament, stage__number=2) == [("P2", "P4")]
    told = press(desk, press(desk, desk.get(PAGE), "Remove"), "Yes, go ahead")
    assert "other pairs would qualify now" in told.text


def test_a_swiss_round_is_paired_on_it_and_no_opponent_loses_buchholz(api):
    tournament = TournamentFactory(slug="lliga", pairs=8, stages=[{"format": "swiss"}])
    play_ready(tournament)
    buchholz = sorted(table_rows(api, "buchholz"))
    api("post", CALL, PENALTY)
    api("post", CALL, PENALTY | {"entrant": 8, "amount": 1})
    assert sorted(table_rows(api, "buchholz")) == buchholz
    draws.advance(tournament, "owner")
    [rivals] = [set(each) for each in pairings(tournament, round__number=2) if "P1" in each]
    assert (rivals & {"P2", "P3", "P4", "P8"}, kinds(tournament)) == (set(), [])
    api("post", CALL, PENALTY | {"entrant": 2})
    assert kinds(tournament) == [(1, "round")]


def test_it_outlasts_a_draw_that_is_taken_back(api):
    tournament = league(TWO)
    api("post", CALL, PENALTY)
    draws.take_back(stage(tournament), "owner")
    assert Progress(tournament).standings(stage(tournament)).adjustments == []
    draws.advance(tournament, "owner")
    assert table_rows(api, "wins")[-1] == ("P1", -2)


def test_many_take_no_more_queries_than_one(api, visitor):
    league({"Nord": 6, "Sud": 9, "Est": 4})

    def queries_after(*numbers):
        for number in numbers:
            api("post", CALL, PENALTY | {"entrant": number})
        with CaptureQueriesContext(connection) as captured:
            assert REASON in text(visitor, "/t/lliga/standings/")
        return len(captured)

    visitor.get("/t/lliga/")  # a day's first reader looks for matches to call
    assert queries_after(1) == queries_after(*range(2, 20))
