"""Seasons' labels, and the years in tournaments' names."""

import re

from tournament.models import Tournament

_YEARS = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})(?:([-/–])([0-9]{4}|[0-9]{2}))?(?![0-9])")


def season_of(tournament: Tournament) -> str:
    """Its own, or else the year in its name, or else that of its date, or else the one in which it was made."""
    named = _YEARS.search(tournament.name)
    day = tournament.starts_at.astimezone(tournament.zone) if tournament.starts_at else tournament.created_at
    return tournament.season or (named[0] if named else str(day.year))


def following(text: str) -> str:
    """With its years one later: "Lliga 2026-27" gives "Lliga 2027-28"."""

    def later(years: re.Match[str]) -> str:
        first, between, last = years.groups("")
        return f"{int(first) + 1}{between}{str(int(last) + 1).zfill(2)[-len(last) :] if last else ''}"

    return _YEARS.sub(later, text)


def without_years(name: str) -> str:
    return " ".join(_YEARS.sub("", name).split()).strip(" -–,·") or name
