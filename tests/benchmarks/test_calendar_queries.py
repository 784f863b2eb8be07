"""The work behind a calendar does not grow with it."""

import pytest

from tests.benchmarks.test_query_counts import queries_of
from tests.calendars import another_calendar, as_text, club_names
from tests.leagues import league

pytestmark = pytest.mark.django_db


def test_pasting_380_fixtures_takes_as_many_queries_as_pasting_30(api, desk):
    def counts(pairs):
        slug, body = (
            league(club_names(pairs), legs=2).slug,
            {"text": as_text(another_calendar(club_names(pairs), 2, 1))},
        )
        return [
            queries_of(desk.post, f"/o/{slug}/stages/1/calendar/paste/", body),
            queries_of(api, "post", f"/tournaments/{slug}/stages/1/calendar", body),
            queries_of(api, "post", f"/tournaments/{slug}/stages/1/season", {"first_day": "2027-01-15"}),
            queries_of(desk.get, f"/o/{slug}/stages/1/fixtures/"),
        ]

    assert counts(20) == counts(6)
