"""Seasons go by their dates."""

from datetime import UTC, datetime

import pytest

from tests.circuits import FIELD, circuit, edition, ratings
from tests.reading import text
from tournament.fixtures.services.schedule import set_round
from tournament.series.services.counting import count_of
from tournament.series.services.seeding import draw_seeded

SPRING, AUTUMN = datetime(2026, 4, 10, tzinfo=UTC), datetime(2026, 10, 9, tzinfo=UTC)


@pytest.fixture
def series(owner):
    return circuit()


def seasons(api):
    return [each["season"] for each in api("get", "/series/circuit").json()["tournaments"]]


@pytest.mark.parametrize(
    ("first", "second"), [("Primavera", "Otoño"), ("VIII", "IX"), ("Primavera 2026", "Otoño 2026")]
)
def test_ratings_and_pages_follow_the_dates(series, api, desk, first, second):
    edition(series, FIELD[::-1], second, starts_at=AUTUMN)
    edition(series, FIELD, first, starts_at=SPRING)
    in_order = circuit("in-order")
    edition(in_order, FIELD, "2025")
    edition(in_order, FIELD[::-1], "2026")
    assert (seasons(api), count_of(series).seasons) == ([first, second], [second, first])
    assert ratings(api) == ratings(api, "in-order")
    for page in (text(desk, "/s/circuit/"), text(desk, "/series/circuit/")):
        assert page.index(f" {second} ") < page.index(f" {first} ")


def test_a_leagues_calendar_dates_its_season(series, api):
    for season, night in (("Otoño", AUTUMN), ("Primavera", SPRING)):
        set_round(edition(series, season=season, result=None).stages.get(), 1, night, "", "owner")
    assert seasons(api) == ["Primavera", "Otoño"]


def test_with_no_dates_they_go_by_their_year_and_then_as_they_were_made(series, api):
    for season in ("VIII", "IX", "Primavera 2019", "Otoño 2019", "2018-19"):
        edition(series, season=season, result=None)
    assert seasons(api) == ["2018-19", "Primavera 2019", "Otoño 2019", "VIII", "IX"]


def test_a_draw_is_seeded_by_the_season_before(series, owner):
    edition(series, FIELD, "VII", starts_at=SPRING)
    edition(series, FIELD[::-1], "VIII", starts_at=AUTUMN)
    ninth = edition(series, FIELD, "IX", result=None, drawn=False, starts_at=AUTUMN.replace(year=2027))
    draw_seeded(ninth, "ranking", owner)
    assert tuple(ninth.entrants.first().players) == FIELD[-1]
