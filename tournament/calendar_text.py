"""Reads a pasted calendar. Each line: round; date and time; venue; and, to place a match, its two pairs."""

import re
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from tournament.errors import Problem
from tournament.rosters.names import clean

LONGEST_VENUE = 120
FAULTS_NAMED = 5

_ROUND = re.compile(r"\D{0,12}?([0-9]{1,3})\D{0,2}")
_DAY_FIRST = r"(?P<day>[0-9]{1,2})[/.-](?P<month>[0-9]{1,2})[/.-](?P<year>(?:20)?[0-9]{2})"
_YEAR_FIRST = r"(?P<year>20[0-9]{2})-(?P<month>[0-9]{2})-(?P<day>[0-9]{2})"
_TIME = r"(?P<hour>[0-9]{1,2})(?:[:.h](?P<minute>[0-9]{2})(?::00)? ?h?| ?h)"


@dataclass(frozen=True, slots=True)
class CalendarLine:
    line: int
    round: int
    starts_at: datetime | None = None
    venue: str = ""
    pairs: tuple[str, ...] = ()

    def problem(self, message: str) -> Problem:
        return _problem(self.line, message)


def read_calendar(text: str, time_zone: str) -> list[CalendarLine]:
    rows = [(number, _cells(line)) for number, line in enumerate(text.splitlines(), 1) if clean(line).strip(" ;|")]
    if rows and not any(character.isdigit() for character in "".join(rows[0][1][:2])):
        rows = rows[1:]  # a header
    if not rows:
        raise Problem("bad_calendar", _("The calendar is empty."))
    lines, faults = [], []
    for number, cells in rows:
        try:
            lines.append(_line(number, cells, ZoneInfo(time_zone)))
        except Problem as problem:
            faults.append(problem.message)
    if faults:
        raise Problem("bad_calendar", " ".join(faults[:FAULTS_NAMED]))
    return lines


def _cells(line: str) -> list[str]:
    cells = [clean(cell) for cell in re.split(r"[;\t|]", line)]
    if len(cells) > 2 and re.fullmatch(_TIME, cells[2]):  # the time in a column of its own
        cells[1:3] = [f"{cells[1]} {cells[2]}"]
    return cells


def _line(number: int, cells: list[str], zone: ZoneInfo) -> CalendarLine:
    round_cell, when, venue, *rest = [*cells, "", ""]
    found, pairs = _ROUND.fullmatch(round_cell), tuple(filter(None, rest))
    if not found or not int(found[1]) or len(pairs) not in (0, 2) or len(venue) > LONGEST_VENUE:
        raise _problem(number, _("Write the round; the date and time; the venue; and, if you wish, two pairs."))
    return CalendarLine(number, int(found[1]), _moment(number, when, zone) if when else None, venue, pairs)


def _moment(number: int, text: str, zone: ZoneInfo) -> datetime:
    for date in (_YEAR_FIRST, _DAY_FIRST):
        if found := re.fullmatch(f"{date}(?:[ T,]+{_TIME})?", text):
            year, month, day, hour, minute = (
                int(found[name] or 0) for name in ("year", "month", "day", "hour", "minute")
            )
            try:
                return datetime(year if year > 99 else 2000 + year, month, day, hour, minute, tzinfo=zone)
            except ValueError:
                break
    raise _problem(number, _("“%(text)s” is not a date. Write it day first, as 31/01/2027 21:30.") % {"text": text})


def _problem(line: int, message: str) -> Problem:
    return Problem("bad_calendar", _("Line %(line)s: %(message)s") % {"line": line, "message": message})
