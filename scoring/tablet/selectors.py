"""The matches that a judge can pick."""

from django.db.models import F, Q, QuerySet

from tournament.accounts.selectors import Scorer
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import PLAYABLE, MatchSummary
from tournament.models import Match, Tournament

MAX_SWITCHES = 8
RECENTLY_ENDED = 5


def covered_matches(tournament: Tournament, scorer: Scorer) -> QuerySet[Match]:
    matches = tournament.matches.filter(is_draft=False)
    if scorer.tables is None:
        return matches
    return matches.filter(Q(table__number__in=scorer.tables) | Q(table=None, former_table__in=scorer.tables))


def matches_to_judge(tournament: Tournament, scorer: Scorer) -> QuerySet[Match]:
    """Those at a table first. Of a round that is not open, only what has begun or was called by hand."""
    matches = covered_matches(tournament, scorer).filter(state__in=PLAYABLE, is_postponed=False)
    matches = matches.exclude(state=State.READY.value, round__is_open=False, table=None, starts_at=None)
    return matches.order_by(
        F("table__number").asc(nulls_last=True), "state", "round__number", "stage__number", "number"
    )


def recently_ended(tournament: Tournament, scorer: Scorer) -> QuerySet[Match]:
    ended = covered_matches(tournament, scorer).filter(state=State.DONE.value, has_play=True)
    latest = tournament.sheets.filter(match__in=ended).order_by("-pk").values_list("match", flat=True)
    return ended.filter(pk__in=list(latest[:RECENTLY_ENDED])).order_by("-round__number", "-number")


def table_switches(tournament: Tournament, scorer: Scorer, current: int | None) -> list[int]:
    """The tables that a judge can switch to in one tap: all of their own, or else those nearest this one."""
    if scorer.tables is not None:
        return sorted(scorer.tables) if len(scorer.tables) > 1 else []
    numbers = tournament.tables.filter(in_use=True, number__gt=(current or 0) - MAX_SWITCHES).values_list(
        "number", flat=True
    )
    nearest = sorted(numbers[: 2 * MAX_SWITCHES], key=lambda number: abs(number - (current or 0)))[:MAX_SWITCHES]
    return sorted(nearest) if len(nearest) > 1 else []


def next_match(tournament: Tournament, scorer: Scorer, table: int | None) -> MatchSummary | None:
    """What follows at the same table; without one, the first that nobody has begun."""
    matches = matches_to_judge(tournament, scorer)
    matches = matches.filter(table__number=table) if table else matches.filter(state=State.READY.value)
    return next(iter(match_summaries(matches, tournament.stages.all(), limit=1)), None)
