"""Labels and orders seasons, and reads the years in tournaments' names."""

import re
from collections.abc import Mapping
from datetime import date, datetime

from tournament.models import Tournament

_YEARS = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})(?:([-/–])([0-9]{4}|[0-9]{2}))?(?![0-9])")

Start = tuple[date, datetime]  # the day on which it began and, to part two of one day, when it was made


def start_of(tournament: Tournament, first_day: date | None) -> Start:
    """Returns when a tournament began. With no date, that is when it was made, or else the nearest day of its season.

    So an old season that is typed in late takes its place.
    """
    day = first_day or tournament.created_at.astimezone(tournament.zone).date()
    if not first_day and (years := _YEARS.search(tournament.season)):
        day = min(max(day, date(int(years[1]), 1, 1)), date(int(years[1]), 12, 31))
    return day, tournament.created_at


def season_starts(first_days: Mapping[Tournament, date | None]) -> dict[str, Start]:
    """Returns when each season began, from each tournament's first day. One with no date counts only if none has."""
    starts: dict[str, Start] = {}
    for tournament, day in sorted(first_days.items(), key=lambda each: (each[1] is None, start_of(*each))):
        starts.setdefault(tournament.season, start_of(tournament, day))
    return starts


def in_order(first_days: Mapping[Tournament, date | None]) -> list[Tournament]:
    """Returns the tournaments by season, from the earliest, and by date within each."""
    starts = season_starts(first_days)
    return sorted(
        first_days, key=lambda each: (starts[each.season], each.season, start_of(each, first_days[each]), each.pk)
    )


def season_of(tournament: Tournament) -> str:
    """Returns a tournament's season, or else the year in its name, of its date, or in which it was made."""
    named = _YEARS.search(tournament.name)
    day = tournament.starts_at.astimezone(tournament.zone) if tournament.starts_at else tournament.created_at
    return tournament.season or (named[0] if named else str(day.year))


def following(text: str) -> str:
    """Returns a text with its years one later: "Lliga 2026-27" gives "Lliga 2027-28"."""

    def later(years: re.Match[str]) -> str:
        first, between, last = years.groups("")
        return f"{int(first) + 1}{between}{str(int(last) + 1).zfill(2)[-len(last) :] if last else ''}"

    return _YEARS.sub(later, text)


def without_years(name: str) -> str:
    return " ".join(_YEARS.sub("", name).split()).strip(" -–,·") or name
