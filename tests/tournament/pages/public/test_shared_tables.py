"""Visitors share a revision's tables, and never see those of an earlier one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.factories import TournamentFactory, enter, match_of, summaries
from tournament.entrants.services.withdrawals import bring_back, withdraw

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    return TournamentFactory(pairs=3, stages=[{"format": "groups"}])


@pytest.mark.parametrize(
    "address", ["/t/{}/standings/", "/api/v1/tournaments/{}/standings", "/t/{}/results.xlsx", "/t/{}/standings.csv"]
)
def test_a_second_visitor_reads_no_match(client, league, address):
    enter(summaries(league)[0], "resultado 2-0")
    first = client.get(address.format(league.slug), headers={"Accept-Language": "en"})
    with CaptureQueriesContext(connection) as queries:
        second = client.get(address.format(league.slug), headers={"Accept-Language": "en"})
    assert (second.status_code, second.content) == (200, first.content)
    assert [query for query in queries if "_seed" in query["sql"] or "_slot" in query["sql"]] == []


def test_every_change_shows_at_once(client, league):
    def wins():
        [table] = client.get(f"/api/v1/tournaments/{league.slug}/standings").json()
        rows = client.get(f"/t/{league.slug}/standings.csv").text.splitlines()[1:]
        listed = {row["name"]: row["wins"] for row in table["rows"]}
        assert {row.split(";")[4]: int(row.split(";")[7]) for row in rows} == listed
        return [listed[name] for name in sorted(listed)]

    match = match_of(league, "P1", "P2")
    assert (wins(), summaries(league, pk=match.pk)[0].a.name) == ([0, 0, 0], "P1")
    enter(match, "resultado 2-0")
    assert wins() == [1, 0, 0]
    enter(match, "deshacer")
    assert wins() == [0, 0, 0]
    enter(match, "resultado 1-2")
    assert wins() == [0, 1, 0]
    withdraw(league.entrants.get(name="P3"), "owner")
    assert wins() == [1, 2, 0]
    bring_back(league.entrants.get(name="P3"), "owner")
    assert wins() == [0, 1, 0]


@pytest.mark.parametrize("address", ["/t/{}/results.csv", "/t/{}/standings/"])
def test_each_reader_gets_their_language(client, address):
    knockout = TournamentFactory(pairs=8)
    enter(summaries(knockout)[0], "resultado 2-0")
    texts = [client.get(address.format(knockout.slug), headers={"Accept-Language": code}).text for code in ("en", "es")]
    assert [("Quarter" in text, "Cuartos" in text) for text in texts] == [(True, False), (False, True)]


def test_a_file_that_was_shared_goes_private_with_its_tournament(client, api, league):
    assert client.get(f"/t/{league.slug}/results.csv").status_code == 200
    api("patch", f"/tournaments/{league.slug}", {"is_public": False})
    assert client.get(f"/t/{league.slug}/results.csv").status_code == 404
