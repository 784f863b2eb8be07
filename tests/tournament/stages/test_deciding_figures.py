"""Wherever a table is shown, so is every figure that decides a place in it."""

import csv
import io

import pytest

from tests.factories import TournamentFactory, enter, match_of, play_ready
from tests.journeys.steps import beats, stage
from tests.reading import source, text
from tests.tournament.pages.public.test_hall import slides
from tournament.stages.selectors.progress import Progress
from tournament.stages.services.draws import advance

pytestmark = pytest.mark.django_db


def on_the_screen(visitor, event):
    return text(visitor, f"/t/{event.slug}/hall/?lang=en&rev=0&slide={slides(visitor, event, 'standings')[0].address}")


def in_the_file(visitor, event):
    content = source(visitor, f"/t/{event.slug}/standings.csv").lstrip("\ufeff")
    return list(csv.DictReader(io.StringIO(content), dialect=csv.Sniffer().sniff(content.splitlines()[0], ",;")))


def test_a_swiss_table_shows_buchholz(desk):
    event = TournamentFactory(pairs=8, stages=[{"format": "swiss"}], language="en")
    for _round in range(2):
        play_ready(event)
        advance(event, "owner")
    play_ready(event)
    rows = Progress(event).standings(stage(event)).rows[1]
    assert "buchholz" in {row.reason.criterion for row in rows if row.reason}
    pages = [text(desk, f"/o/{event.slug}/print/standings/"), text(desk, f"/t/{event.slug}/standings/")]
    for row in rows:
        record = row.record
        games = f"{record.games_won}-{record.games_lost}"
        for page in (*pages, on_the_screen(desk, event)):
            assert f"3 {record.wins} {games} {record.buchholz}" in page
        shared = f"{row.member.name}: {record.wins}/3 ({games}) · Rivals' wins {record.buchholz}"
        assert shared in text(desk, f"/t/{event.slug}/share/table-1-1/")
    assert [int(line["Rivals' wins"]) for line in in_the_file(desk, event)] == [row.record.buchholz for row in rows]


def test_points_are_on_the_screen_and_in_a_shared_table_once_they_decide(desk):
    event = TournamentFactory(game="cuarenta", stages=[{"format": "groups"}])
    enter(match_of(event, "P1", "P4"), "parcial 40-30", "parcial 40-30")
    assert "80-60" not in on_the_screen(desk, event)
    enter(match_of(event, "P2", "P3"), "parcial 40-20", "parcial 40-20")
    assert "1 1 2-0 80-40" in on_the_screen(desk, event)
    assert "1. P2: 1/1 (2-0) · Points 80-40" in text(desk, f"/t/{event.slug}/share/table-1-1/")


def test_a_place_that_head_to_head_decides_says_so(desk):
    event = TournamentFactory(stages=[{"format": "groups"}], language="en")
    beats(event, "P1", "P2", (2, 1))
    beats(event, "P4", "P1")
    play_ready(event)
    assert "1 P1 head to head" in on_the_screen(desk, event)
    assert "P1 (1) · head to head" in text(desk, f"/o/{event.slug}/print/standings/")
    assert "1. P1: 2/3 (4-3) · head to head" in text(desk, f"/t/{event.slug}/share/table-1-1/")
    assert in_the_file(desk, event)[0]["Why this place"].startswith("Ahead head to head")
