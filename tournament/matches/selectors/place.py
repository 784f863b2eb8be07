"""Works out when and where a match is played."""

from datetime import datetime
from typing import Any

from django.utils.functional import cached_property

from tournament.matches.selectors.status import Clock
from tournament.models import Stage

PLACE_FIELDS = (
    *("id", "stage_id", "round__number", "round__starts_at", "round__has_hour", "round__venue", "A__entrant__venue"),
    *("starts_at", "has_hour", "venue", "is_postponed", "ended_at", "was_at", "had_hour", "was_venue"),
)


class MatchPlace:
    """Holds a match's date and venue, from its `PLACE_FIELDS`."""

    def __init__(self, row: dict[str, Any], stage: Stage, clock: Clock) -> None:
        self.stage = stage
        self.clock = clock
        self.round: int = row["round__number"]
        self.is_postponed: bool = row["is_postponed"]
        self.ended_at: datetime | None = row["ended_at"]
        # Its date in the calendar, which is its own or its round's. `starts_at` falls back on the event's.
        self.fixture_at: datetime | None = row["starts_at"] or (None if self.is_postponed else row["round__starts_at"])
        self._has_hour: bool = row["has_hour"] if row["starts_at"] or self.is_postponed else row["round__has_hour"]
        home_venue = row["A__entrant__venue"] if self.has_home_side else ""
        # Likewise its venue in the calendar. `stored_venue` falls back on the event's.
        self.fixture_venue: str = row["venue"] or row["round__venue"] or home_venue or ""
        self.stored_venue: str = self.fixture_venue or clock.tournament.venue

    @property
    def has_home_side(self) -> bool:
        """Returns whether one pair plays at home. That pair is side A."""
        return self.stage.system.has_home_sides

    @cached_property
    def _date(self) -> tuple[datetime | None, bool]:
        if self.fixture_at or self.is_postponed:
            return self.fixture_at, self._has_hour
        return self.clock.event_date(self.stage, self.round, self.ended_at) or (None, True)

    @property
    def starts_at(self) -> datetime | None:
        return self._date[0]

    @property
    def has_hour(self) -> bool:
        return self._date[1]
