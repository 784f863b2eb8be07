"""Finds the seasons that 0.2.0 kept in its audit trail. Its databases and its exports are both upgraded with this."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time
from typing import Any


def seasons_by_stage(events: Iterable[Mapping[str, Any]], days: Mapping[int, Sequence[date]]) -> dict[int, Any]:
    """Returns each stage's last season, by its number, from the events' details and the days of each stage's rounds.

    An event names its stage by a number that may since have passed to another. So a season goes to the stage with the
    most rounds on its days, and to the stage of that number only if none has more.
    """
    seasons = {}
    for details in events:
        try:
            season, named = _season_in(details), details["stage_number"]
        except (KeyError, TypeError, ValueError):  # an imported file may hold anything
            continue
        first = date.fromisoformat(season["first_day"])
        weekday = first.weekday() if season["weekday"] is None else season["weekday"]
        fits = [
            (sum(day >= first and day.weekday() == weekday for day in own), number == named, number)
            for number, own in days.items()
            if own
        ]
        rounds, is_named, number = max(fits, default=(0, False, 0))
        if rounds or is_named:
            seasons[number] = season
    return seasons


def _season_in(details: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "first_day": date.fromisoformat(details["first_day"]).isoformat(),
        "weekday": None if details["weekday"] is None else int(details["weekday"]) % 7,
        "hour": f"{time.fromisoformat(details['hour']):%H:%M}" if details["hour"] else "",
        "skipped": [date.fromisoformat(day).isoformat() for day in str(details["skipped"]).split()],
        "weeks_apart": max(1, int(details["weeks_apart"])),
    }
