"""Reads what a stage's standings need from the database, as bare tuples for speed."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db.models import Case, Exists, F, Field, OuterRef, Q, QuerySet, When

from rules_engine.state import Ending
from tournament.core.selectors.prepared import prepared
from tournament.formats.resolve import State
from tournament.formats.tiebreaks import Result, walkover
from tournament.matches.selectors.matches import with_seats
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Adjustment, Match, Round, Seed, Stage

_PLAYED, _NO_SHOW, _GIVEN_UP, BYE_GIVEN = range(4)  # how a match ended; the third is by a withdrawal
LOGGED = (_PLAYED, _NO_SHOW)
_WITHDRAWN, ANNULLED = 1, 2  # how a pair is out of a stage
_THE_FINAL = -1  # in place of the rounds that are left


def result_of(outcome: tuple[Any, ...], games_for_walkover: Callable[[int | None], int]) -> Result | None:
    """Returns an ended match as the tiebreaks take it. `walkover_games_in` makes the second argument."""
    how, side, a, b, rounds_left, games_a, games_b, points_a, points_b = outcome
    if how == _PLAYED and side:
        return Result(a, b, a if side == "A" else b, (games_a, games_b), (points_a, points_b))
    if how == BYE_GIVEN:
        return None
    winner, won = a if side == "A" else b if side else None, games_for_walkover(rounds_left)
    if how == _GIVEN_UP:
        games_a, games_b, points_a, points_b = won * (side == "A"), won * (side == "B"), 0, 0
    if a and b:
        return Result(a, b, winner, (games_a, games_b), (points_a, points_b), 0 if winner else won, how != _PLAYED)
    return walkover(winner, None, max(games_a, games_b)) if winner else None


def walkover_games_in(stage: Stage) -> Callable[[int | None], int]:
    """Returns a function that gives a walkover's games, from how many rounds follow its match."""
    return cache(lambda left: stage.rules(final=left == _THE_FINAL, rounds_left=left).games_for_walkover)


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
        When(Q(ending="") | Q(awaits_confirmation=True), then=_GIVEN_UP),
        When(ending=Ending.WALKOVER.value, then=_NO_SHOW),
        default=_PLAYED,
        output_field=Field(),
    )
    rounds_left = Case(When(is_final=True, then=_THE_FINAL), default=F("rounds_left"), output_field=Field())
    return with_seats(ended).values_list(
        *first,
        *(how, "winner", "A__entrant_id", "B__entrant_id", rounds_left),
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
