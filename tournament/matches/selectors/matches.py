"""Reads lists of matches, each in one query however long it is."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from typing import Any

from django.db.models import F, FilteredRelation, Lookup, Min, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from rules_engine.sides import Side
from tournament.core.selectors.paging import Page, page_of
from tournament.core.selectors.prepared import prepared
from tournament.formats.resolve import Gap, State
from tournament.matches.selectors.days import due_before, tomorrow_in
from tournament.matches.selectors.status import Clock, Status, is_live_or_called
from tournament.matches.selectors.summary import (
    SUMMARY_FIELDS,
    UNFINISHED,
    MatchSummary,
)
from tournament.models import Match, Slot, Stage, Tournament

PLAYING_ORDER = ("stage__number", "round__number", "number")
QUEUE_ORDER = ("round__number", "stage__number", "number")
NEXT_IN_QUEUE = 3
LISTED_AT_THE_DESK = 10


class _Among(Lookup[Any]):
    """Does what `__in` does with a subquery, which PostgreSQL must then run first.

    A summary has more joins than it reorders, so it would otherwise join every match of the site before filtering.
    """

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        (column, _none), (rows, parameters) = compiler.compile(self.lhs), compiler.compile(self.rhs)
        return (
            f"{column} = ANY(ARRAY{rows})" if connection.vendor == "postgresql" else f"{column} IN {rows}",
            parameters,
        )


def listed_matches(tournament: Tournament) -> QuerySet[Match]:
    """Returns the published matches, less the byes, in the order of play."""
    return tournament.matches.filter(is_draft=False).exclude(state=State.BYE.value).order_by(*PLAYING_ORDER)


def match_summaries(matches: QuerySet[Match], stages: Iterable[Stage], limit: int | None = None) -> list[MatchSummary]:
    return _summaries_from(_summary_rows(matches)[:limit], stages)


@prepared
def matches_with_id(match: int) -> QuerySet[Match]:
    return Match.objects.filter(pk=match).select_related("tournament", "stage")


@prepared
def listed_matches_with_id(tournament: int, match: int) -> QuerySet[Match]:
    published = Match.objects.filter(tournament=tournament, pk=match, is_draft=False)
    return published.exclude(state=State.BYE.value).select_related("stage")


def summary_of(match: Match) -> MatchSummary:
    return _summaries_from(_summary_row(match.pk), [match.stage])[0]


def summaries_of_entrant(entrant: int, stages: Iterable[Stage]) -> list[MatchSummary]:
    """Returns a pair's published matches, in the order of play."""
    return _summaries_from(_summary_rows_of_entrant(entrant), stages)


def with_seats(matches: QuerySet[Match]) -> QuerySet[Any]:
    """Joins each match's slots, which can then be read as `A` and `B`."""
    return matches.annotate(
        **{side.value: FilteredRelation("slots", condition=Q(slots__side=side.value)) for side in Side}
    )


def _summaries_from(rows: Iterable[tuple[Any, ...]], stages: Iterable[Stage]) -> list[MatchSummary]:
    by_id, named = {stage.pk: stage for stage in stages}, (dict(zip(SUMMARY_FIELDS, row, strict=True)) for row in rows)
    clock_of = cache(lambda stage_id: Clock(by_id[stage_id].tournament))
    return _past_byes([MatchSummary(row, by_id[row["stage_id"]], clock_of(row["stage_id"])) for row in named])


def _past_byes(summaries: list[MatchSummary]) -> list[MatchSummary]:
    """Makes each empty seat name a match that is shown.

    On a losers' side a seat can wait on a bye, which is never shown. It then names the match that feeds the bye.
    """
    two_sided = (summary for summary in summaries if summary.stage.system.has_losers_side)
    waiting = [(summary.stage.pk, seat) for summary in two_sided for seat in summary.seats if seat.gap == Gap.UNKNOWN]
    if waiting:
        slots = Slot.objects.filter(
            stage__in={stage for stage, _seat in waiting}, match__state=State.BYE, gap=Gap.UNKNOWN
        )
        rows = slots.values_list("stage", "match__number", "origin", "source_number")
        feeders = {(stage, number): (origin, source) for stage, number, origin, source in rows}
        for stage, seat in waiting:
            while feeder := feeders.get((stage, seat.source_number)):
                seat.origin, seat.source_number = feeder
    return summaries


def _summary_rows(matches: QuerySet[Match]) -> QuerySet[Any, tuple[Any, ...]]:
    return with_seats(matches).values_list(*SUMMARY_FIELDS)


@prepared
def _summary_row(match: int) -> QuerySet[Any, tuple[Any, ...]]:
    return _summary_rows(Match.objects.filter(pk=match))


@prepared
def _summary_rows_of_entrant(entrant: int) -> QuerySet[Any, tuple[Any, ...]]:
    seated = Slot.objects.filter(entrant=entrant).values("match")
    return _summary_rows(
        Match.objects.filter(_Among(F("pk"), Subquery(seated)), is_draft=False).order_by(*PLAYING_ORDER)
    )


def matches_in_progress(tournament: Tournament | int) -> QuerySet[Match]:
    """Returns those that keep their pairs or a table busy: begun, reported or called, however long ago."""
    under_way = Q(state=State.LIVE.value) | Q(state=State.READY.value, table__isnull=False)
    return Match.objects.filter(under_way, tournament=tournament, is_draft=False).order_by("table__number", "pk")


def matches_under_way(tournament: Tournament) -> QuerySet[Match]:
    """Returns the matches that a round's clock is for: those begun or called or, with no tables, the first due round's.

    Their results are still to come.
    """
    is_under_way = Q(pk__in=matches_in_progress(tournament).values("pk"))
    if not tournament.tables.filter(in_use=True).exists():
        due = queued_matches(tournament)
        for stage, number in due.order_by().values_list("stage").annotate(Min("round__number")):
            is_under_way |= Q(pk__in=due.filter(stage=stage, round__number=number).values("pk"))
    return listed_matches(tournament).filter(is_under_way, is_postponed=False, awaits_confirmation=False)


def matches_being_played(tournament: Tournament) -> QuerySet[Match]:
    """Returns those that are live or called."""
    return matches_in_progress(tournament).filter(is_live_or_called(Clock(tournament)))


def summaries_being_played(tournament: Tournament, stages: Iterable[Stage]) -> list[MatchSummary]:
    """Returns what `matches_being_played` does, by a prepared query: a crowd has it read every second."""
    return [each for each in summaries_in_progress(tournament, stages) if each.status in (Status.LIVE, Status.CALLED)]


def summaries_in_progress(tournament: Tournament, stages: Iterable[Stage]) -> list[MatchSummary]:
    return _summaries_from(_summary_rows_in_progress(tournament.pk), stages)


@prepared
def _summary_rows_in_progress(tournament: int) -> QuerySet[Any, tuple[Any, ...]]:
    return _summary_rows(matches_in_progress(tournament))


def next_in_queue(tournament: Tournament, stages: Iterable[Stage], most: int = NEXT_IN_QUEUE) -> list[MatchSummary]:
    """Returns the first few of `queued_matches`."""
    return _summaries_from(_queue_query(most)(tournament.pk, tomorrow_in(tournament)), stages)


@cache
def _queue_query(most: int) -> Callable[[int, datetime], list[tuple[Any, ...]]]:
    """Prepares a query for each length, since a limit cannot be left blank."""

    def summary_rows(tournament: int, tomorrow: datetime) -> QuerySet[Any, tuple[Any, ...]]:
        return _first_summary_rows(queued_before(tournament, tomorrow), QUEUE_ORDER, most)

    return prepared(summary_rows)


def first_postponed(tournament: Tournament, stages: Iterable[Stage]) -> list[MatchSummary]:
    """Returns the first few matches that are postponed and still to be played."""
    return _summaries_from(_summary_rows_postponed(tournament.pk), stages)


@prepared
def _summary_rows_postponed(tournament: int) -> QuerySet[Any, tuple[Any, ...]]:
    postponed = Match.objects.filter(tournament=tournament, is_draft=False, is_postponed=True, state__in=UNFINISHED)
    return _first_summary_rows(postponed, PLAYING_ORDER, LISTED_AT_THE_DESK)


def _first_summary_rows(matches: QuerySet[Match], order: tuple[str, ...], most: int) -> QuerySet[Any, tuple[Any, ...]]:
    first_few = matches.order_by(*order).values("pk")[:most]
    return _summary_rows(Match.objects.filter(_Among(F("pk"), Subquery(first_few))).order_by(*order))


def queued_matches(tournament: Tournament) -> QuerySet[Match]:
    """Returns the matches that are playable now and at no table, in the order in which they will be called."""
    return queued_before(tournament.pk, tomorrow_in(tournament))


def queued_before(tournament: int, tomorrow: object) -> QuerySet[Match]:
    """Returns what `queued_matches` does, from values that a prepared query can leave blank."""
    ready = Match.objects.filter(tournament=tournament, state=State.READY.value, is_draft=False)
    waiting = ready.filter(due_before(tournament, tomorrow), table=None, is_postponed=False)
    return waiting.order_by(*QUEUE_ORDER)


def next_dated_match(tournament: Tournament) -> QuerySet[Match]:
    """Returns the first match that is to be played on a later day, if there is one."""
    pending = listed_matches(tournament).filter(state=State.READY.value, is_postponed=False)
    dated = pending.alias(day=Coalesce("starts_at", "round__starts_at", "tournament__starts_at"))
    dated = dated.filter(day__gte=tomorrow_in(tournament))
    return Match.objects.filter(_Among(F("pk"), Subquery(dated.order_by("day", "pk").values("pk")[:1])))


def page_of_matches(
    matches: QuerySet[Match], stages: Iterable[Stage], number: int | None, size: int
) -> Page[MatchSummary]:
    ids = page_of(list(matches.values_list("pk", flat=True)), number, size)
    return Page(match_summaries(matches.filter(pk__in=ids.items), stages), ids.number, ids.last, ids.total)
