"""Describes a match's clock, and the wait for its pairs.

Neither holds the present time, so a page that shows them stays true, and cached, while they run.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True, slots=True)
class MatchClock:
    allowed: timedelta  # its stage's limit, with the time that was added and the pauses that have ended
    started_at: datetime | None = None
    paused_at: datetime | None = None

    @property
    def ends_at(self) -> datetime | None:
        """Returns when time is up, if the clock runs."""
        return self.started_at + self.allowed if self.started_at and not self.paused_at else None

    def left_at(self, now: datetime) -> timedelta:
        """Returns the time that is left, which is negative once it is up."""
        if self.started_at is None:
            return self.allowed
        return self.allowed - max((self.paused_at or now) - self.started_at, timedelta())

    @property
    def seconds_held(self) -> int:
        """Returns what it shows while it does not run: before its start, or in a pause."""
        left = self.left_at(self.paused_at) if self.paused_at else self.allowed
        return max(round(left.total_seconds()), 0)

    @property
    def for_a_browser(self) -> dict[str, str]:
        """Returns the values that `countdown.js` reads."""
        return {
            "ends_at": _milliseconds(self.ends_at) if self.ends_at else "",
            "seconds": str(self.seconds_held),
            "state": "paused" if self.paused_at else "running" if self.started_at else "unstarted",
        }


@dataclass(frozen=True, slots=True)
class Wait:
    since: datetime
    grace_minutes: int

    @property
    def grace_ends_at(self) -> datetime:
        return self.since + timedelta(minutes=self.grace_minutes)

    @property
    def for_a_browser(self) -> dict[str, str]:
        """Returns the values that `countdown.js` reads."""
        return {"since": _milliseconds(self.since), "grace": str(self.grace_minutes)}


def _milliseconds(when: datetime) -> str:
    return str(int(when.timestamp() * 1000))
