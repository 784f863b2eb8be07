"""Matches as an iCalendar file (RFC 5545)."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from django.utils import timezone

from tournament.links import page_url
from tournament.matches.selectors import MatchCard
from tournament.models import Tournament

LONGEST_LINE_BYTES = 75
LIKELY_LENGTH = "PT1H"
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,"})


def calendar_file(tournament: Tournament, name: str, cards: Iterable[MatchCard], origin: str) -> str:
    lines = [
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Tanteo//Tanteo//EN"),
        f"X-WR-CALNAME:{_text(f'{name} · {tournament.name}')}",
        *(line for card in cards if card.starts_at for line in _event(tournament, card, card.starts_at, origin)),
        "END:VCALENDAR",
    ]
    return "".join(f"{piece}\r\n" for line in lines for piece in _folded(line))


def _event(tournament: Tournament, card: MatchCard, starts_at: datetime, origin: str) -> list[str]:
    return [
        "BEGIN:VEVENT",
        f"UID:{tournament.slug}-{_moment(tournament.created_at)}-{card.id}@tanteo",
        f"DTSTAMP:{_moment(timezone.now())}",
        f"SEQUENCE:{tournament.outline_revision}",  # so that a new date replaces the old one
        f"DTSTART:{_moment(starts_at)}",
        f"DURATION:{LIKELY_LENGTH}",
        f"SUMMARY:{_text(f'{card.a} – {card.b}')}",
        f"DESCRIPTION:{_text(f'{tournament.name} · {card.title}')}",
        *([f"LOCATION:{_text(card.venue)}"] if card.venue else []),
        f"URL:{origin}{page_url('match_story', tournament.slug, card.id)}",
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
        if len((piece + character).encode()) > LONGEST_LINE_BYTES:
            yield piece
            piece = " "
        piece += character
    yield piece
