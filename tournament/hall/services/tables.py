"""Manages the tables, and the queue that keeps them busy."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem
from tournament.core.selectors.prepared import prepared
from tournament.core.selectors.tournaments import stages_of
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.services.rows import update_row
from tournament.formats.resolve import State
from tournament.formats.table_queue import Playable, assign_tables
from tournament.matches.selectors.days import is_due, tomorrow_in
from tournament.matches.selectors.matches import matches_in_progress, queued_before, summary_of, with_seats
from tournament.matches.selectors.summary import PLAYABLE
from tournament.models import Match, Slot, Table, Tournament
from tournament.models.match import OFF_ITS_TABLE
from tournament.models.tournament import MAX_TABLES

JUST_CALLED = timedelta(minutes=2)
CALLED_AT_ONCE = 64


def set_table_count(tournament: Tournament, count: int) -> None:
    """Sets how many tables are in use.

    Tables past `count` go out of use rather than away, since past matches name them. Call it under the lock.
    """
    if not 0 <= count <= MAX_TABLES:
        raise Problem("too_many_tables", _("There can be at most %(limit)s tables.") % {"limit": MAX_TABLES})
    known = tournament.tables.count()
    Table.objects.bulk_create(Table(tournament=tournament, number=number) for number in range(known + 1, count + 1))
    tournament.tables.filter(number__lte=count).update(in_use=True)
    tournament.tables.filter(number__gt=count).update(in_use=False)
    tournament.matches.filter(state=State.READY.value, table__in_use=False).update(**OFF_ITS_TABLE)
    call_next(tournament)


def call_next(tournament: Tournament, *, by_hand: bool = False) -> int:
    """Sends playable matches to free tables, and returns how many. Call it under the lock."""
    called, now = 0, timezone.now()  # one moment, so that matches called together share a clock
    while (by_hand or tournament.calls_by_itself) and (calls := _next_calls(tournament)):
        for table, match in calls.items():
            update_row(Match, match, table=table, called_at=now)
        called += len(calls)
    return called


def leave_tables(tournament: Tournament, among: Q) -> None:
    """Frees the tables of those matches that have not begun and are not due. Call it under the lock."""
    called = tournament.matches.filter(among, state=State.READY.value, table__isnull=False)
    called.exclude(is_due(tournament)).update(**OFF_ITS_TABLE)


def fill_tables(tournament: Tournament, actor: str) -> int:
    with tournament_lock(tournament):
        called = call_next(tournament, by_hand=True)
        audit(tournament, actor, "tables_filled", count=called)
        return called


def call_to_table(match: Match, table_number: int, actor: str) -> None:
    """Sends a match to a table. A match that was called there and has not begun goes back to the queue."""
    tournament = match.tournament
    with tournament_lock(tournament):
        match.refresh_from_db()
        table = tournament.tables.filter(number=table_number, in_use=True).first()
        if table is None:
            raise Problem("no_such_table", _("There is no table %(number)s.") % {"number": table_number})
        if match.is_draft or match.state not in PLAYABLE:
            raise Conflict("not_playable", _("That match cannot be played now."))
        others = _in_the_way(match, table.pk)
        if others.filter(has_play=True).exists():
            raise Conflict("table_busy", _("That table, or one of those pairs, is in the middle of another match."))
        others.update(**OFF_ITS_TABLE)
        clock = summary_of(match).match_clock  # one that has started runs on at the new table
        call = {"table": table, "called_at": timezone.now(), "clock_started_at": clock.started_at if clock else None}
        Match.objects.filter(pk=match.pk).update(is_postponed=False, **call)
        audit(tournament, actor, "match_called", match=str(summary_of(match)), table=table_number)
        call_next(tournament)


def take_table_back(match: Match, *, may_displace: bool) -> None:
    """Gives a match its table again.

    For a match that has reopened. It displaces only one called a moment ago, as after a slip of the finger.
    """
    if not (match.table_id or may_displace):
        return
    others = _in_the_way(match, match.table_id)
    is_settled = Q(has_play=True) | Q(called_at__lt=timezone.now() - JUST_CALLED)
    if (others.filter(is_settled) if may_displace else others).exists():
        Match.objects.filter(pk=match.pk).update(table=None, called_at=None, former_table=match.judges_table)
    else:
        others.update(**OFF_ITS_TABLE)


def _in_the_way(match: Match, table_id: int | None) -> QuerySet[Match]:
    """Returns the other matches in progress at that table, or with one of its pairs."""
    pairs = Slot.objects.filter(match=match, entrant__isnull=False).values("entrant")
    in_the_way = Q(pk__in=Slot.objects.filter(entrant__in=pairs).values("match"))
    if table_id:
        in_the_way |= Q(table=table_id)
    return matches_in_progress(match.tournament).filter(in_the_way, is_postponed=False).exclude(pk=match.pk)


def _occupying(tournament: int) -> QuerySet[Match]:
    return Match.objects.filter(tournament=tournament, state__in=PLAYABLE, table__isnull=False)


@prepared
def _free_tables(tournament: int) -> QuerySet[Table, tuple[int]]:
    tables = Table.objects.filter(tournament=tournament, in_use=True)
    return tables.exclude(pk__in=_occupying(tournament).values("table")).values_list("pk")


def _next_calls(tournament: Tournament) -> dict[int, int]:
    """Returns a match for each free table, by their ids. `call_next` asks again while this finds something."""
    free = [table for (table,) in _free_tables(tournament.pk)]
    if not free:
        return {}
    stages = [stage.pk for stage in stages_of(tournament) if stage.is_published]
    tomorrow = tomorrow_in(tournament)
    heads = {
        Playable(stage, round_number, number, (a, b)): match
        for stage in stages
        for match, round_number, number, a, b in _head_of_queue(tournament.pk, stage, tomorrow)[: len(free)]
    }
    held = Counter(_occupying(tournament.pk).values_list("stage", flat=True)) if len(stages) > 1 else None
    return {table: heads[match] for table, match in assign_tables(heads, (), free, held).items()}


@prepared
def _head_of_queue(tournament: int, stage: int, tomorrow: object) -> QuerySet[Any, tuple[Any, ...]]:
    """Returns a stage's first matches whose pairs are both free."""
    busy = Slot.objects.filter(match__in=matches_in_progress(tournament).filter(is_postponed=False)).values("entrant")
    held_up = Slot.objects.filter(entrant__in=busy).values("match")
    queue = queued_before(tournament, tomorrow).exclude(pk__in=held_up)
    fields = ("pk", "round__number", "number", "A__entrant_id", "B__entrant_id")
    head = Match.objects.filter(pk__in=queue.filter(stage=stage).values("pk")[:CALLED_AT_ONCE])
    return with_seats(head.order_by("round__number", "number")).values_list(*fields)
