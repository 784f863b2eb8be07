"""Marks the matches that a write moves to another date or venue, so that their pairs can be told."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.dispatch import Signal

from tournament.core.services.rows import update_rows
from tournament.matches.selectors.matches import with_seats
from tournament.matches.selectors.place import PLACE_FIELDS, MatchPlace
from tournament.matches.selectors.status import Clock
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Match, Tournament
from tournament.rosters.names import search_key
from tournament.rosters.private import sift

When = tuple[datetime, bool]  # with whether it has an hour

# Sent under the lock, with `tournament` and the ids of the `matches`.
matches_moved = Signal()

_is_noting = ContextVar("is_noting", default=False)
_collected: ContextVar[set[int] | None] = ContextVar("collected", default=None)


class _Place(NamedTuple):
    when: When | None
    venue: str
    is_at_the_event: bool  # it has no venue but the event's, if any
    was_when: When | None
    was_venue: str


@contextmanager
def noting_moves(tournament: Tournament, matches: QuerySet[Match], *, makes_a_calendar: bool = False) -> Iterator[None]:
    """Marks those of these matches that the enclosed write moves. Call it under the lock.

    Of nested calls only the outermost looks, so that one change is told once. Where the write `makes_a_calendar`, a
    match's first date in it is no move.
    """
    if _is_noting.get():
        yield
        return
    pending = matches.filter(is_draft=False, state__in=UNFINISHED, awaits_confirmation=False)
    dated = Q(starts_at__isnull=False) | Q(round__starts_at__isnull=False)
    before, token = _places(tournament, pending.filter(dated) if makes_a_calendar else pending), _is_noting.set(True)
    try:
        yield
    finally:
        _is_noting.reset(token)
    after = _places(tournament, pending) if before else {}
    marks = {pk: _mark(before[pk], now) for pk, now in after.items() if pk in before and _has_moved(before[pk], now)}
    if marks:
        update_rows(Match, ("was_at", "had_hour", "was_venue"), marks)
        if (collected := _collected.get()) is not None:
            collected.update(marks)
        matches_moved.send(Match, tournament=tournament, matches=list(marks))


@contextmanager
def collecting_moves() -> Iterator[set[int]]:
    """Yields a set that gets the id of each match that is moved inside it."""
    moved: set[int] = set()
    token = _collected.set(moved)
    try:
        yield moved
    finally:
        _collected.reset(token)


def _has_moved(before: _Place, now: _Place) -> bool:
    """Returns whether what its pairs had been told is no longer so. Another spelling is the same venue."""
    return bool((before.when and before.when != now.when) or (before.venue and not _is_same(before.venue, now.venue)))


def _mark(before: _Place, now: _Place) -> tuple[datetime | None, bool, str]:
    """Returns what the match was first published with, but for what is so again.

    A venue that is taken off, perhaps for being somebody's home, is not kept.
    """
    when, venue = before.was_when or before.when, before.was_venue or sift(before.venue).public
    was_at, had_hour = when if when and when != now.when else (None, True)
    is_taken_off = not now.venue or (now.is_at_the_event and not before.is_at_the_event)
    return was_at, had_hour, "" if is_taken_off or _is_same(venue, now.venue) else venue


def _is_same(venue: str, other: str) -> bool:
    return venue == other or search_key(venue) == search_key(other) or sift(venue).public == other


def _places(tournament: Tournament, matches: QuerySet[Match]) -> dict[int, _Place]:
    stored = Tournament.objects.get(pk=tournament.pk)  # the caller's may hold the change already
    clock, stages = Clock(stored), {stage.pk: stage for stage in stored.stages.all()}
    places = {}
    for row in with_seats(matches.order_by()).values(*PLACE_FIELDS):
        place = MatchPlace(row, stages[row["stage_id"]], clock)
        when = (place.starts_at, place.has_hour) if place.starts_at else None
        was_when = (row["was_at"], row["had_hour"]) if row["was_at"] else None
        places[row["id"]] = _Place(when, place.stored_venue, not place.fixture_venue, was_when, row["was_venue"])
    return places
