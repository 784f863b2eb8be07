"""Lists the matches that a judge can pick."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import islice

from django.db.models import F, Q, QuerySet

from rules_engine.sides import Side
from scoring.models import Sheet
from scoring.sheets.selectors.sheets import pairs_on
from tournament.accounts.selectors import Scorer
from tournament.core.selectors.prepared import prepared
from tournament.formats.resolve import State
from tournament.matches.selectors.days import day_start, due_before, tomorrow_in
from tournament.matches.selectors.summary import PLAYABLE, MatchSummary
from tournament.models import Entrant, Match, Tournament
from tournament.rosters.names import people_in, two_people_in

MAX_AT_HAND = 40
MAX_SWITCHES = 8
RECENTLY_ENDED = 5


def covered_matches(tournament: Tournament, scorer: Scorer) -> QuerySet[Match]:
    matches = tournament.matches.filter(is_draft=False)
    if scorer.groups is not None:
        matches = matches.filter(group__in=scorer.groups)
    if scorer.tables is None:
        return matches
    return matches.filter(Q(table__number__in=scorer.tables) | Q(table=None, former_table__in=scorer.tables))


def matches_to_judge(tournament: Tournament, scorer: Scorer) -> QuerySet[Match]:
    """Returns a judge's matches, those at a table first.

    One that is not yet due is listed only if it has begun or was called by hand.
    """
    if scorer.groups is not None:  # a delegate types results from paper, on whatever day they were played
        return covered_matches(tournament, scorer).filter(state__in=PLAYABLE).order_by("round__number", "number")
    return _to_judge(covered_matches(tournament, scorer), tournament.pk, day_start(tournament), tomorrow_in(tournament))


def _to_judge(matches: QuerySet[Match], tournament: int, today: datetime, tomorrow: datetime) -> QuerySet[Match]:
    is_under_way = Q(state=State.LIVE.value) | Q(table__isnull=False)
    is_at_hand = Q(is_postponed=False) & (due_before(tournament, tomorrow) | is_under_way)
    is_postponed_to_today = Q(starts_at__gte=today, starts_at__lt=tomorrow)
    return matches.filter(is_at_hand | is_postponed_to_today, state__in=PLAYABLE).order_by(
        F("table__number").asc(nulls_last=True), "state", "round__number", "stage__number", "number"
    )


@prepared
def _to_judge_at(tournament: int, table: int, today: datetime, tomorrow: datetime) -> QuerySet[Match]:
    is_there = Q(table__number=table) | Q(table=None, former_table=table)
    matches = Match.objects.filter(is_there, tournament=tournament, is_draft=False)
    return _to_judge(matches, tournament, today, tomorrow).select_related("stage", "table")


def recently_ended(tournament: Tournament, scorer: Scorer) -> QuerySet[Match]:
    ended = covered_matches(tournament, scorer).filter(state=State.DONE.value, has_play=True)
    latest = tournament.sheets.filter(match__in=ended).order_by("-pk").values_list("match", flat=True)
    return ended.filter(pk__in=list(latest[:RECENTLY_ENDED])).order_by("-round__number", "-number")


def table_switches(tournament: Tournament, scorer: Scorer, current: int | None) -> list[int]:
    """Returns the tables that a judge can switch to in one tap: all of their own, or else those nearest this one."""
    if scorer.tables is not None or scorer.groups is not None:
        return sorted(scorer.tables or ())
    numbers = tournament.tables.filter(in_use=True, number__gt=(current or 0) - MAX_SWITCHES).values_list(
        "number", flat=True
    )
    return sorted(sorted(numbers[: 2 * MAX_SWITCHES], key=lambda number: abs(number - (current or 0)))[:MAX_SWITCHES])


def matches_at_hand(tournament: Tournament, scorer: Scorer, tables: Sequence[int]) -> list[Match]:
    """Returns the matches that a tablet keeps, to switch to with no connection: those at these tables, and any begun at
    none.
    """
    if scorer.tables is not None and scorer.groups is None:
        days = day_start(tournament), tomorrow_in(tournament)
        own = (match for table in sorted(scorer.tables) for match in _to_judge_at(tournament.pk, table, *days))
        return list(islice(own, MAX_AT_HAND))
    matches = matches_to_judge(tournament, scorer).select_related("stage", "table")
    if tables:
        matches = matches.filter(Q(table__number__in=tables) | Q(table=None, state=State.LIVE.value))
    return list(matches[: 2 * MAX_SWITCHES])


def match_in_place_of(sheet: Sheet) -> Match | None:
    """Returns the first match that a sheet's pairs have yet to play, for one whose draw was taken back."""
    matches = Match.objects.filter(tournament=sheet.tournament_id, is_draft=False, state__in=PLAYABLE)
    for number in pairs_on(sheet):
        matches = matches.filter(slots__entrant__number=number)
    return matches.order_by("is_postponed", "stage__number", "round__number", "number").first()


def held_before(match: Match, device: str) -> bool:
    """Returns whether a tablet was scoring this match in a draw that was taken back, at whichever table."""
    orphans = Sheet.objects.filter(tournament=match.tournament_id, match=None, holder=device)
    return any(match_in_place_of(sheet) == match for sheet in orphans)


def friends_in(names: Mapping[Side, str]) -> dict[str, list[str]]:
    """Returns each side's two players in a friendly, as the scorekeeper reads them from its name."""
    people = {side.value: list(people_in(name)) for side, name in names.items()}
    return {side: two if len(two) == 2 else [] for side, two in people.items()}


def players_in(summary: MatchSummary) -> dict[str, list[str]]:
    """Returns each side's two players, or none if they are not known."""
    listed = dict(_players(summary.a.entrant_id or 0, summary.b.entrant_id or 0))
    lineups = (
        (seat.lineup["players"] if seat.lineup else listed.get(seat.entrant_id or 0)) or two_people_in(seat.name or "")
        for seat in summary.seats
    )
    return {side.value: list(names) if len(names) == 2 else [] for side, names in zip(Side, lineups, strict=True)}


@prepared
def _players(one: int, other: int) -> QuerySet[Entrant, tuple[int, list[str]]]:
    return Entrant.objects.filter(Q(pk=one) | Q(pk=other)).order_by().values_list("pk", "players")
