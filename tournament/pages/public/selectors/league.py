"""Reads one group of a league, as its public page shows it: the table, the week, and what its results add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Case, F, Max, Min, Q, When
from django.utils.functional import cached_property

from tournament.formats.form import RecentForm
from tournament.formats.resolve import State
from tournament.matches.selectors.days import today_in
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.matches.selectors.summary import MatchSummary
from tournament.matches.selectors.weeks import monday_of, with_dates
from tournament.matches.words import group_name
from tournament.models import Group, Stage
from tournament.pages.public.selectors.form import forms_from, in_order_of_play
from tournament.pages.public.selectors.movement import moves_in
from tournament.stages.selectors.divisions import listed_groups
from tournament.stages.selectors.group_tables import GroupTable, SomeGroups, group_tables
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.standing_queries import LOGGED, outcomes_of
from tournament.stages.selectors.standing_rows import StandingRow

MAX_ROWS = 50
MAX_PAIRS_FOLLOWED_BY_ROUND = 24  # a table is worked out for each round
MAX_MATCHES_A_WEEK = 30
WEEK = timedelta(7)
ONE_SITTING = timedelta(hours=1)  # several weeks' results that are typed in together are not all the latest


@dataclass(frozen=True, slots=True)
class Weeks:
    is_this_week: bool  # or else `fixtures` is the next week that has any
    fixtures: list[MatchSummary]
    results: list[MatchSummary]  # of the last week before this that had any, and those played early or late since


@dataclass(frozen=True, slots=True)
class Course:
    """Holds a pair's place after each round."""

    row: StandingRow
    places: list[int]
    pairs: int

    @property
    def line(self) -> str:
        """Returns the points of the course's line, in a picture of 100 by 24."""
        steps, depth = max(1, len(self.places) - 1), max(1, self.pairs - 1)
        heights = [2 + 20 * (place - 1) / depth for place in self.places]
        return " ".join(f"{2 + 96 * step / steps:.0f},{height:.0f}" for step, height in enumerate(heights))


class _Part(SomeGroups):
    def __init__(self, whole: "League", outcomes: list[tuple[Any, ...]]) -> None:
        super().__init__(whole.stage, whole.stages, whole.groups)
        self.members, self.tiebreaks = whole.members, whole.tiebreaks
        self.decisions, self.adjustments = [], []
        self.outcomes = outcomes


class League(SomeGroups):
    def __init__(self, stage: Stage, stages: Sequence[Stage], asked: int | None) -> None:
        self.choices: list[Group] = listed_groups(stage)
        self.group = next((each for each in self.choices if each.number == asked), self.choices[0])
        super().__init__(stage, stages, [self.group.number])

    @property
    def named_choices(self) -> list[tuple[Group, str]]:
        return [(each, group_name(each.number, each.name)) for each in self.choices]

    @cached_property
    def outcomes_by_round(self) -> list[tuple[Any, ...]]:
        """Returns the outcomes in order of play, each preceded by its round's number."""
        return list(outcomes_of(in_order_of_play(self._matches), "round__number"))

    @cached_property
    def outcomes(self) -> list[tuple[Any, ...]]:
        return [outcome[1:] for outcome in self.outcomes_by_round]

    @cached_property
    def table(self) -> GroupTable:
        [whole] = group_tables(self)
        return replace(whole, rows=whole.rows[:MAX_ROWS])

    @cached_property
    def forms(self) -> dict[int, RecentForm]:
        return forms_from(self, self.outcomes)

    @cached_property
    def moves(self) -> dict[int, int]:
        return moves_in(self, self.outcomes_by_round)

    @property
    def _logged(self) -> list[tuple[Any, ...]]:
        return [outcome for outcome in self.outcomes_by_round if outcome[1] in LOGGED]

    @property
    def records(self) -> list[tuple[StandingRow, RecentForm]]:
        return [(row, self.forms[row.member.entrant_id]) for row in self.table.rows] if self.results else []

    @property
    def has_home_sides(self) -> bool:
        return self.stage.legs > 1 or self.stage.tournament.has_a_calendar

    @cached_property
    def rounds(self) -> list[int]:
        """Returns the rounds that have a result, if the group is small enough to follow."""
        is_followed = len(self.members) <= MAX_PAIRS_FOLLOWED_BY_ROUND
        return sorted({outcome[0] for outcome in self._logged if is_followed})

    @cached_property
    def courses(self) -> list[Course]:
        """Returns each pair's place after every round. The last is its place in the table."""
        if len(self.rounds) < 2:
            return []
        so_far = ([each[1:] for each in self.outcomes_by_round if each[0] <= last] for last in self.rounds[:-1])
        tables = [*(_Part(self, outcomes).tables for outcomes in so_far), self.tables]
        ranks = [{row.entrant: row.rank for row in each[self.group.number]} for each in tables]
        rows = self.table.rows
        return [Course(row, [each[row.member.entrant_id] for each in ranks], len(rows)) for row in rows]

    @cached_property
    def weeks(self) -> Weeks:
        tournament = self.stage.tournament
        matches = with_dates(listed_matches(tournament).filter(stage=self.stage, group=self.group))
        matches = matches.annotate(played=Case(When(ended_at__lt=F("due"), then="ended_at"), default="due"))
        monday, done = monday_of(today_in(tournament), tournament), Q(state=State.DONE.value)
        found = matches.aggregate(
            ahead=Min("due", filter=Q(due__gte=monday) & (Q(due__lt=monday + WEEK) | ~done)),
            behind=Max("played", filter=Q(played__lt=monday) & done),
        )
        is_this_week = found["ahead"] is not None and found["ahead"] < monday + WEEK
        fixtures = []
        if found["ahead"]:
            first = self._monday_of(found["ahead"])
            ahead = matches.filter(due__gte=first, due__lt=first + WEEK).order_by("due", "number")
            fixtures = match_summaries(ahead, [self.stage], MAX_MATCHES_A_WEEK)
        since = self._monday_of(found["behind"]) if found["behind"] else monday
        is_latest = Q(played__gte=since, played__lt=monday + WEEK)
        if first_in := matches.filter(done, is_latest).aggregate(first=Min("ended_at"))["first"]:
            is_latest |= Q(ended_at__gt=first_in + ONE_SITTING, due__lt=since)
        latest = matches.filter(done, is_latest).exclude(pk__in=[each.id for each in fixtures if is_this_week])
        results = match_summaries(latest.order_by("-played", "-number"), [self.stage], MAX_MATCHES_A_WEEK)
        return Weeks(is_this_week, fixtures, results[::-1])

    def _monday_of(self, instant: datetime) -> datetime:
        tournament = self.stage.tournament
        return monday_of(instant.astimezone(tournament.zone).date(), tournament)


def league_in_play(progress: Progress, group: int | None) -> League | None:
    """Returns the latest stage on the way to the title, if it is a league: one group, or groups with jornadas."""
    latest = [stage for stage in progress.chain if stage.is_published][-1:]
    return _league(latest, progress, group)


def latest_league(progress: Progress, group: int | None) -> League | None:
    return _league([stage for stage in progress.chain if stage.is_published], progress, group)


def _league(stages: Sequence[Stage], progress: Progress, group: int | None) -> League | None:
    for stage in reversed(stages):
        if stage.system.has_groups and (stage.group_count == 1 or stage.tournament.has_a_calendar or stage.is_league):
            return League(stage, progress.stages, group)
    return None
