"""Reads what a stage's standings need from the database, as bare tuples for speed."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Case, Exists, Field, OuterRef, Q, QuerySet, When

from tournament.core.selectors.prepared import prepared
from tournament.formats.resolve import State
from tournament.formats.tiebreaks import Result, walkover
from tournament.matches.selectors.matches import with_seats
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Adjustment, Match, Round, Seed

LOGGED, _WALKOVER, BYE_GIVEN = range(3)  # how a match ended: as its log says, by a withdrawal, or unplayed
_WITHDRAWN, ANNULLED = 1, 2  # how a pair is out of a stage


def result_of(outcome: tuple[Any, ...], for_walkover: Sequence[int]) -> Result | None:
    """Returns an ended match as the tiebreaks take it.

    `for_walkover` holds its games in any other match, and in a final.
    """
    how, side, a, b, is_final, games_a, games_b, points_a, points_b = outcome
    if how == LOGGED and side:
        return Result(a, b, a if side == "A" else b, (games_a, games_b), (points_a, points_b))
    if how == BYE_GIVEN:
        return None
    winner = a if side == "A" else b if side else None
    if how == _WALKOVER:
        won = for_walkover[is_final]
        games_a, games_b, points_a, points_b = won * (side == "A"), won * (side == "B"), 0, 0
    if a and b:
        return Result(a, b, winner, (games_a, games_b), (points_a, points_b), 0 if winner else for_walkover[is_final])
    return walkover(winner, None, max(games_a, games_b)) if winner else None


def _flag(name: str) -> Case:
    """Selects a boolean as 0 or 1. It has no type, or Django would go over each row again to convert it."""
    return Case(When(**{name: True}, then=1), default=0, output_field=Field())


@prepared
def member_rows(stage: int) -> QuerySet[Seed, tuple[Any, ...]]:
    fields = ("entrant_id", "entrant__number", "entrant__name", "entrant__club", "number", "group__number")
    out = Case(
        When(is_annulled=True, then=ANNULLED), When(withdrawn=True, then=_WITHDRAWN), default=0, output_field=Field()
    )
    # The same in every row. It saves a query in a stage that has none, as nearly all do.
    is_adjusted = Case(When(Exists(Adjustment.objects.filter(stage=stage)), then=1), default=0, output_field=Field())
    seeds = Seed.objects.filter(stage=stage)
    return seeds.values_list(*fields, out, _flag("entrant__withdrawn"), "group__name", is_adjusted)


@prepared
def outcome_rows(stage: int, is_draft: bool) -> QuerySet[Any, tuple[Any, ...]]:
    return outcomes_of(Match.objects.filter(stage=stage, is_draft=is_draft))


def outcomes_of(matches: QuerySet[Match], *first: str) -> QuerySet[Any, tuple[Any, ...]]:
    """Returns the rows of the ended matches and byes, as `result_of` takes them, after any `first` fields."""
    ended = matches.filter(state__in=(State.DONE.value, State.BYE.value))
    how = Case(
        When(state=State.BYE.value, then=BYE_GIVEN),
        When(Q(ending="") | Q(awaits_confirmation=True), then=_WALKOVER),
        default=LOGGED,
        output_field=Field(),
    )
    return with_seats(ended).values_list(
        *first,
        *(how, "winner", "A__entrant_id", "B__entrant_id", _flag("is_final")),
        *("games_a", "games_b", "points_a", "points_b"),
    )


@prepared
def open_match(stage: int) -> QuerySet[Match, tuple[int]]:
    return Match.objects.filter(stage=stage, is_draft=False, state__in=UNFINISHED).values_list("pk")[:1]


@prepared
def unfinished_match(stage: int) -> QuerySet[Match, tuple[int]]:
    """Finds what `open_match` does, or a draft."""
    return Match.objects.filter(stage=stage, state__in=UNFINISHED).values_list("pk")[:1]


@prepared
def last_round(stage: int, is_draft: bool) -> QuerySet[Round, tuple[int]]:
    has_matches = Exists(Match.objects.filter(round=OuterRef("pk"), is_draft=is_draft))
    return Round.objects.filter(has_matches, stage=stage).order_by("-number").values_list("number")[:1]


@prepared
def drafted_round(stage: int) -> QuerySet[Round, tuple[list[list[int]]]]:
    """Finds what a stage's drafted round was paired from, if it has one."""
    has_drafts = Exists(Match.objects.filter(round=OuterRef("pk"), is_draft=True))
    return Round.objects.filter(has_drafts, stage=stage).order_by("number").values_list("paired_from")[:1]


@prepared
def meeting_rows(stage: int, is_draft: bool) -> QuerySet[Any, tuple[Any, ...]]:
    """Finds each match's round and its two pairs, in the order of the matches' numbers."""
    matches = with_seats(Match.objects.filter(stage=stage, is_draft=is_draft)).order_by("number")
    return matches.values_list("round__number", "A__entrant_id", "B__entrant_id")


@prepared
def last_final(stage: int) -> QuerySet[Any, tuple[Any, ...]]:
    """Finds the winning side and the two pairs of a bracket's last final that is not a bye."""
    finals = Match.objects.filter(stage=stage, is_final=True).exclude(state=State.BYE.value)
    return with_seats(finals).order_by("-number").values_list("winner", "A__entrant_id", "B__entrant_id")[:1]
