"""Each refusal of what a pair says by its link, by its code."""

from datetime import timedelta

from django.utils import timezone

from scoring.pairs.services import dates, results
from tests.circuits import PEP, ZOE, circuit, edition, player
from tests.factories import TournamentFactory, match_of
from tests.refusals import refused
from tournament.series.services import identities


def test_results_and_dates(db):
    league = TournamentFactory(stages=[{"format": "groups"}], players_keep_score=True)
    match, (one, two, stranger, _fourth) = match_of(league, "P1", "P2"), league.entrants.all()
    with refused("other_match", 403):
        results.report_result(match, stranger, "2-0", None)
    with refused("in_the_past", 422):
        dates.propose(match, one, timezone.now(), "")
    with refused("too_far", 422):
        dates.propose(match, one, timezone.now() + timedelta(days=400), "")
    dates.propose(match, one, timezone.now() + timedelta(days=1), "")
    with refused("own_proposal", 403):
        dates.accept(match, one, match.proposals.get().pk)
    results.report_result(match, one, "2-0", None)
    with refused("reported", 409):
        results.report_result(match, two, "0-2", None)


def test_a_pair_needs_a_name_or_players(api):
    address = f"/tournaments/{TournamentFactory(drawn=False).slug}/entrants"
    assert api("post", address, {"name": "ana.perez@example.org"}).json()["code"] == "no_name"


def test_a_player_cannot_be_renamed_as_another(owner):
    series = circuit()
    edition(series)
    with refused("name_taken"):
        identities.rename(player(series, PEP), ZOE)
