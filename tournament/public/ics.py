"""Matches as an iCalendar file (RFC 5545)."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from django.utils import timezone

from tournament.links import page_url
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Tournament

MAX_LINE_BYTES = 75
LIKELY_LENGTH = "PT1H"
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,"})


def calendar_file(tournament: Tournament, name: str, summaries: Iterable[MatchSummary], origin: str) -> str:
    lines = [
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Tanteo//Tanteo//EN"),
        f"X-WR-CALNAME:{_text(f'{name} · {tournament.name}')}",
        *(
            line
            for summary in summaries
            if summary.starts_at
            for line in _event(tournament, summary, summary.starts_at, origin)
        ),
        "END:VCALENDAR",
    ]
    return "".join(f"{piece}\r\n" for line in lines for piece in _folded(line))


def _event(tournament: Tournament, summary: MatchSummary, starts_at: datetime, origin: str) -> list[str]:
    return [
        "BEGIN:VEVENT",
        f"UID:{tournament.slug}-{_moment(tournament.created_at)}-{summary.id}@tanteo",
        f"DTSTAMP:{_moment(timezone.now())}",
        f"SEQUENCE:{tournament.outline_revision}",  # so that a new date replaces the old one
        f"DTSTART:{_moment(starts_at)}",
        f"DURATION:{LIKELY_LENGTH}",
        f"SUMMARY:{_text(f'{summary.a} – {summary.b}')}",
        f"DESCRIPTION:{_text(f'{tournament.name} · {summary.title}')}",
        *([f"LOCATION:{_text(summary.venue)}"] if summary.venue else []),
        f"URL:{origin}{page_url('match_story', tournament.slug, summary.id)}",
        "END:VEVENT",
    ]


def _moment(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y%m%dT%H%M%SZ")


def _text(text: str) -> str:
    return "\\n".join(text.translate(_ESCAPES).splitlines())


def _folded(line: str) -> Iterator[str]:
    """The limit is in bytes, and no character may be split."""
    piece = ""
    for character in line:
        if len((piece + character).encode()) > MAX_LINE_BYTES:
            yield piece
            piece = " "
        piece += character
    yield piece
