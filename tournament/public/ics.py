"""Matches as an iCalendar file (RFC 5545)."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from django.utils import timezone
from icalendar import Calendar, Event, Timezone

from tournament.links import page_url
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Tournament

LIKELY_LENGTH = timedelta(hours=1)
SEQUENCES = 2**31  # the format's integers have 32 bits


def calendar_file(tournament: Tournament, name: str, summaries: Iterable[MatchSummary], origin: str) -> str:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Tanteo//Tanteo//EN")
    calendar.add("x-wr-calname", f"{name} · {tournament.name}")
    events = [_event(tournament, each, each.starts_at, origin) for each in summaries if each.starts_at]
    # A calendar must hold a component, and one with no dates yet must stay valid for those who subscribe to it.
    calendar.subcomponents = [*events] or [_zone(tournament.time_zone, timezone.now().year)]
    return str(calendar.to_ical(), "utf-8")


def _event(tournament: Tournament, summary: MatchSummary, starts_at: datetime, origin: str) -> Event:
    event = Event()
    event.add("uid", f"{tournament.slug}-{tournament.created_at.astimezone(UTC):%Y%m%dT%H%M%SZ}-{summary.id}@tanteo")
    event.add("dtstamp", timezone.now())
    event.add("sequence", tournament.outline_revision % SEQUENCES)  # so that a new date replaces the old one
    event.add(
        "dtstart", starts_at.astimezone(UTC) if summary.has_hour else starts_at.astimezone(tournament.zone).date()
    )
    event.add("duration", LIKELY_LENGTH if summary.has_hour else timedelta(days=1))
    event.add("summary", f"{summary.a} – {summary.b}")
    event.add("description", f"{tournament.name} · {summary.title}")
    if summary.venue:
        event.add("location", summary.venue)
    if origin:
        event.add("url", f"{origin}{page_url('match_story', tournament.slug, summary.id)}")
    return event


@lru_cache(maxsize=16)
def _zone(name: str, year: int) -> Timezone:
    return Timezone.from_tzid(name, first_date=date(year, 1, 1), last_date=date(year + 2, 1, 1))
