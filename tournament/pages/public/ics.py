"""Writes a pair's matches as an iCalendar file (RFC 5545)."""

from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone, vDuration, vText

from tournament.core.words.masks import Mask, masked
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import CancelledFixture, Tournament
from tournament.pages.public.selectors.pairs import PairPath

LIKELY_LENGTH = timedelta(hours=1)
REFRESHED_EVERY = timedelta(hours=6)  # a wish, which a subscriber's program may ignore
SEQUENCES = 2**31  # the format's integers have 32 bits


def calendar_file(path: PairPath, origin: str, mask: Mask | None = None) -> str:
    tournament, calendar = path.tournament, Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Tanteo//Tanteo//EN")
    calendar.add("x-wr-calname", masked(f"{path.pair.name} · {tournament.name}", mask))
    calendar.add("refresh-interval", vDuration(REFRESHED_EVERY), {"VALUE": "DURATION"})
    calendar.add("x-published-ttl", vDuration(REFRESHED_EVERY))
    played = {each.summary.calendar_id for each in path.meetings if each.summary.has_play}
    cancelled = path.pair.cancelled_fixtures.select_related("rival").order_by("pk")
    events = {each.calendar_id: _cancelled(path, each) for each in cancelled if each.calendar_id not in played}
    events |= {
        each.calendar_id: _match(tournament, each, each.starts_at, origin) for each in path.dated if each.starts_at
    }
    for event in events.values() if mask else ():
        for name in event.keys() & {"SUMMARY", "DESCRIPTION", "LOCATION"}:
            event[name] = vText(masked(str(event[name]), mask))
    # A calendar must hold a component, and one with no dates yet must stay valid for those who subscribe to it.
    calendar.subcomponents = [*events.values()] or [_zone(tournament.time_zone, timezone.now().year)]
    return str(calendar.to_ical(), "utf-8")


def _match(tournament: Tournament, summary: MatchSummary, starts_at: datetime, origin: str) -> Event:
    event = _event(tournament, summary.calendar_id, starts_at, summary.has_hour)
    event.add("summary", f"{summary.a} – {summary.b}")
    remark = summary.remark if summary.is_done else summary.status_name
    event.add("description", " · ".join(filter(None, [tournament.name, summary.title, remark])))
    if summary.is_walkover:
        event.add("status", "CANCELLED")
    if summary.venue:
        event.add("location", summary.venue)
    if origin:
        event.add("url", f"{origin}{reverse('match', args=[tournament.slug, summary.id])}")
    return event


def _cancelled(path: PairPath, fixture: CancelledFixture) -> Event:
    event = _event(path.tournament, fixture.calendar_id, fixture.starts_at, fixture.has_hour)
    event.add("summary", " – ".join(each.name for each in (path.pair, fixture.rival) if each))
    event.add("description", " · ".join([path.tournament.name, _("Called off")]))
    event.add("status", "CANCELLED")
    return event


def _event(tournament: Tournament, calendar_id: int, starts_at: datetime, has_hour: bool) -> Event:
    event = Event()
    event.add("uid", f"{tournament.slug}-{tournament.created_at.astimezone(UTC):%Y%m%dT%H%M%SZ}-{calendar_id}@tanteo")
    event.add("dtstamp", timezone.now())
    event.add("sequence", tournament.outline_revision % SEQUENCES)  # so that a new date replaces the old one
    event.add("dtstart", starts_at.astimezone(UTC) if has_hour else starts_at.astimezone(tournament.zone).date())
    event.add("duration", LIKELY_LENGTH if has_hour else timedelta(days=1))
    return event


@lru_cache(maxsize=16)
def _zone(name: str, year: int) -> Timezone:
    return Timezone.from_tzid(name, first_date=date(year, 1, 1), last_date=date(year + 2, 1, 1))
