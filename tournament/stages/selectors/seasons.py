"""Defines a season's outline, and the one rule that gives a match its host's day and hour."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.utils import timezone

from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Entrant, Stage

When = tuple[datetime, bool]  # `starts_at` and `has_hour`


@dataclass(frozen=True, slots=True)
class Season:
    first_day: date  # each of its weeks begins on this weekday
    weekday: int | None = None  # from 0 for Monday; by default that of its first day
    hour: time | None = None
    skipped: Collection[date] = ()
    weeks_apart: int = 1
    from_round: int = 1
    chooses_sides: bool = True

    def days(self) -> Iterator[date]:
        """Yields the day of each round."""
        day = day_in(self.first_day, self.weekday)
        while True:
            is_skipped = day in self.skipped
            if not is_skipped:
                yield day
            day += timedelta(weeks=1 if is_skipped else self.weeks_apart)

    def week_of(self, day: date) -> date:
        """Returns the first day of the week of a round that is played on `day`."""
        return day - (day_in(self.first_day, self.weekday) - self.first_day)

    def at_home(self, host: Entrant, night: When | None, venue: str, zone: tzinfo) -> When | None:
        """Returns the host's day and hour in the week of a round that has this date and venue.

        It is None where that is the round's own. A round that has a venue, or was moved to another weekday, is played
        all together.
        """
        if night is None or venue:
            return None
        usual = night[0].astimezone(zone)
        if usual.weekday() != day_in(self.first_day, self.weekday).weekday():
            return None
        day = usual.date() if host.home_day is None else day_in(self.week_of(usual.date()), host.home_day)
        hour = time.fromisoformat(host.home_hour) if host.home_hour else usual.time()
        starts_at = datetime.combine(usual.date() if day in self.skipped else day, hour, zone).astimezone(UTC)
        own = starts_at, night[1] or bool(host.home_hour)
        return None if own == night else own

    def as_stored(self) -> dict[str, object]:
        """Returns what `Stage.season` keeps of it."""
        return {
            "first_day": self.first_day.isoformat(),
            "weekday": self.weekday,
            "hour": "" if self.hour is None else f"{self.hour:%H:%M}",
            "skipped": [day.isoformat() for day in sorted(self.skipped)],
            "weeks_apart": self.weeks_apart,
        }


def last_season(stage: Stage) -> Season | None:
    """Returns the season that was last generated for a stage, as it is stored now."""
    stored = Stage.objects.filter(pk=stage.pk).values_list("season", flat=True).first()
    if stored is None:
        return None
    return Season(
        date.fromisoformat(stored["first_day"]),
        stored["weekday"],
        time.fromisoformat(stored["hour"]) if stored["hour"] else None,
        set(map(date.fromisoformat, stored["skipped"])),
        stored["weeks_apart"],
    )


def day_in(week: date, weekday: int | None) -> date:
    return week if weekday is None else week + timedelta((weekday - week.weekday()) % 7)


def can_follow_its_round(summary: MatchSummary) -> bool:
    """Returns whether a match's date can follow its round's: it is not postponed, and has not begun.

    A walkover whose day has not come can too, since it may yet be given back.
    """
    is_ahead = summary.fixture_at is not None and summary.fixture_at > timezone.now()
    return not summary.is_postponed and (not summary.has_begun or (summary.is_walkover and is_ahead))


def follows_its_host(own: When | None, at_home: When | None, *, has_new_host: bool) -> bool:
    """Returns whether a match takes its host's date anew, given its own date and the one that its host gave it."""
    return own == at_home or (own is None and has_new_host)
