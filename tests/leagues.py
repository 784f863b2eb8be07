"""Makes leagues in Madrid's time, and reads their calendars as plain values."""

from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

from scoring.pasting.selectors.results import plan_sheet
from scoring.pasting.services.results import store_sheet
from tests.factories import TournamentFactory, summaries
from tournament.fixtures.calendar_text import read_calendar

MADRID = ZoneInfo("Europe/Madrid")


def league(pairs=4, tables=0, drawn=True, **stage):
    stages = [{"format": "groups", **stage}]
    return TournamentFactory(pairs=pairs, tables=tables, drawn=drawn, stages=stages, time_zone="Europe/Madrid")


def madrid(text):
    return datetime.fromisoformat(text).replace(tzinfo=MADRID)


def paste(tournament, text, previewed=None):
    return store_sheet(
        tournament.stages.first(), read_calendar(text, tournament.time_zone).lines, "owner", previewed
    ).calendar


def planned(tournament, text):
    return plan_sheet(tournament.stages.first(), read_calendar(text, tournament.time_zone).lines).calendar


def local(summary):
    layout = "%d/%m/%Y %H:%M" if summary.has_hour else "%d/%m/%Y"
    return summary.starts_at.astimezone(MADRID).strftime(layout) if summary.starts_at else ""


def calendar_of(tournament, **filters):
    rows = summaries(tournament, **filters)
    return sorted((each.round, local(each), each.venue, each.a.name, each.b.name) for each in rows)


def plays_twice_in_a_round(tournament):
    seats = Counter((each.stage, each.round, seat.number) for each in summaries(tournament) for seat in each.seats)
    return [key for key, count in seats.items() if count > 1 and key[0].format == "groups"]
