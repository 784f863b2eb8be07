"""Reads rounds with their dates, and the matches that were moved from their round's date."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Count, Max, Min, Q, QuerySet
from django.utils import timezone

from tournament.core.selectors.published import shown_venue
from tournament.core.words.dates import day_and_time
from tournament.formats.plan import Section
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import listed_matches
from tournament.matches.selectors.status import Clock
from tournament.matches.selectors.summary import UNFINISHED
from tournament.matches.words import round_name
from tournament.models import Match, Stage, Tournament


@dataclass(frozen=True, slots=True)
class RoundLine:
    number: int
    name: str
    starts_at: datetime | None
    venue: str
    is_open: bool
    matches: int
    pending: int  # postponed ones aside
    played: int
    has_hour: bool = True

    @property
    def when(self) -> str:
        return day_and_time(self.starts_at, self.has_hour) if self.starts_at else ""

    @property
    def machine_date(self) -> str:
        local = timezone.localtime(self.starts_at)
        return (local if self.has_hour else local.date()).isoformat()


def rounds_of(stage: Stage, *, unpaired_too: bool = False) -> list[RoundLine]:
    """Returns a stage's published rounds. `unpaired_too` adds those that have a date and no published match yet."""
    listed = Q(matches__is_draft=False) & ~Q(matches__state=State.BYE.value)
    rounds = stage.rounds.annotate(
        listed=Count("matches", filter=listed),
        pending=Count("matches", filter=listed & Q(matches__state__in=UNFINISHED, matches__is_postponed=False)),
        played=Count("matches", filter=listed & Q(matches__state=State.DONE.value)),
        left=Max("matches__rounds_left", filter=listed),
    ).order_by("number")
    counts_down = stage.system.is_bracket and not stage.system.has_losers_side
    return [
        RoundLine(
            each.number,
            round_name(Section.MAIN, each.number, each.left if counts_down else None, in_league=stage.is_league),
            *(
                each.starts_at,
                shown_venue(each.venue),
                each.is_open,
                each.listed,
                each.pending,
                each.played,
                each.has_hour,
            ),
        )
        for each in rounds
        if each.listed or (unpaired_too and each.starts_at)
    ]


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


def current_round(rounds: Sequence[RoundLine]) -> RoundLine | None:
    """Returns the open round with matches to play, or the next to open, or else the last.

    A match that is overdue does not hold it back, once a later round's date has come.
    """
    pending, now = [each for each in rounds if each.pending], timezone.now()
    reached = max(
        (each.number for each in rounds if each.is_open and each.starts_at and each.starts_at <= now), default=0
    )
    pending = [each for each in pending if each.number >= reached] or pending
    return next(iter([each for each in pending if each.is_open] or pending or rounds[-1:]), None)


def postponed_matches(tournament: Tournament) -> QuerySet[Match]:
    return listed_matches(tournament).filter(is_postponed=True, state__in=UNFINISHED)
