"""The event's date, on the calendar's rounds that have none of their own."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Min

from tournament.matches.selectors.status import Clock
from tournament.models import Stage
from tournament.public.selectors.calendar import RoundLine


def with_event_date(stage: Stage, rounds: Sequence[RoundLine]) -> list[RoundLine]:
    """Returns the rounds dated as their matches are. A round that was begun on the event's day keeps that day."""
    if stage.tournament.starts_at is None:
        return list(rounds)
    clock = Clock(stage.tournament)
    played = stage.matches.filter(ended_at__isnull=False)
    first_ended = dict(played.order_by().values_list("round__number").annotate(Min("ended_at")))

    def dated(line: RoundLine) -> RoundLine:
        date = None if line.starts_at else clock.event_date(stage, line.number, first_ended.get(line.number))
        return replace(line, starts_at=date[0], has_hour=date[1]) if date else line

    return [dated(line) for line in rounds]
