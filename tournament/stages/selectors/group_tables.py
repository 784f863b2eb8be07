"""Prepares a stage's tables for showing: the qualifying line, the best runners-up and how dead ties were settled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from tournament.core.selectors.paging import Page, page_of
from tournament.formats.tiebreaks import Record, Tiebreak, without_head_to_head
from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Match, Stage
from tournament.stages.selectors.standing_queries import outcomes_of
from tournament.stages.selectors.standing_rows import Member, StandingRow
from tournament.stages.selectors.standings import StageStandings
from tournament.stages.words.standings import TIEBREAKS

RUNNERS_UP_BELOW_THE_LINE = 8
NO_RANK = "\N{EN DASH}"


@dataclass(frozen=True, slots=True)
class ExtraColumn:
    """Describes a column that ranks pairs, beside the matches and games that every table shows."""

    title: StrOrPromise
    short_title: StrOrPromise  # for a phone
    value: Callable[[Record], int | str]


BUCHHOLZ = ExtraColumn(gettext_lazy("Rivals' wins"), gettext_lazy("Rivals"), attrgetter("buchholz"))
SWEEPS = ExtraColumn(gettext_lazy("Sweeps"), gettext_lazy("Sweeps"), attrgetter("sweeps"))


@dataclass(frozen=True, slots=True)
class GroupTable:
    number: int | None  # none where the stage has one table
    rows: list[StandingRow]
    last_through: StandingRow | None = None  # the qualifying line is drawn under it
    extra_columns: Sequence[ExtraColumn] = ()
    points_decide: bool = False  # some place, here or in another slice of the table
    has_league_points: bool = False

    def with_points_if_they_decide(self, title: str) -> "GroupTable":
        """Returns it for a screen or a picture, which otherwise have no room for points."""
        points = ExtraColumn(title, title, lambda record: f"{record.points_for}-{record.points_against}")
        return replace(self, extra_columns=[*self.extra_columns, points]) if self.points_decide else self

    @property
    def rows_with_extras(self) -> list[tuple[StandingRow, list[str], str]]:
        """Returns each row with its values for the extra columns, and its `unseen_reason`."""
        columns = self.extra_columns
        return [(row, [str(column.value(row.record)) for column in columns], unseen_reason(row)) for row in self.rows]

    @property
    def name(self) -> str:
        return self.rows[0].member.group_name if self.number else ""

    @property
    def noted(self) -> list[StandingRow]:
        return [row for row in self.rows if row.is_noted]

    @property
    def has_results(self) -> bool:
        return any(row.record.played or row.record.wins or row.adjustments for row in self.rows)

    @property
    def has_ranks(self) -> bool:
        """Returns false while nothing has been played, when every pair would be first."""
        return self.has_results or sum(row.rank == 1 for row in self.rows) < 2

    @property
    def has_points(self) -> bool:
        """Returns whether any row has points. A result that was reported in games has none."""
        return any(row.record.points_for or row.record.points_against for row in self.rows)

    @property
    def has_line(self) -> bool:
        """Returns whether the qualifying line is among these rows.

        In a slice of a long table, it may be on another page.
        """
        return any(row is self.last_through for row in self.rows)


@dataclass(frozen=True, slots=True)
class RunnersUp:
    table: GroupTable
    criteria: Sequence[Tiebreak]
    per_match: bool


@dataclass(frozen=True, slots=True)
class TieDecision:
    method: str
    reason: str  # for lots, their random seed
    pairs: list[Member]

    @property
    def is_by_lots(self) -> bool:
        return self.method == "lots"


class SomeGroups(StageStandings):
    """Reads only these groups, so it cannot say who qualifies across the stage."""

    def __init__(self, stage: Stage, stages: Sequence[Stage], groups: Sequence[int]) -> None:
        super().__init__(stage, stages)
        self.groups = groups

    @cached_property
    def members(self) -> dict[int, Member]:
        return {pk: member for pk, member in super().members.items() if member.group in self.groups}

    @cached_property
    def summaries(self) -> list[MatchSummary]:
        return match_summaries(self._matches.order_by("number"), [self.stage])

    @cached_property
    def outcomes(self) -> list[tuple[Any, ...]]:
        return list(outcomes_of(self._matches))

    @property
    def _matches(self) -> QuerySet[Match]:
        return self.stage.matches.filter(is_draft=False, group__number__in=self.groups)


def group_sizes(stage: Stage) -> dict[int, int]:
    """Returns the size of each group of a drawn stage, by its number and in that order."""
    return dict(stage.groups.annotate(size=Count("seeds")).order_by("number").values_list("number", "size"))


def group_tables(table: StageStandings) -> list[GroupTable]:
    is_split, cut = table.stage.group_count > 1, table.cut
    return [_group_table(table, group if is_split else None, rows, cut) for group, rows in table.rows.items()]


def any_has_line(groups: Sequence[GroupTable]) -> bool:
    return any(group.has_line for group in groups)


def page_of_tables(table: StageStandings, number: int | None, rows: int) -> Page[GroupTable]:
    """Returns as many whole groups as fit in that many rows, or one slice of a longer table."""
    sheets = sheets_of_tables(table, rows)
    page = page_of(sheets, number, 1)
    return Page([group for sheet in page.items for group in sheet], page.number, page.last, len(table.members))


def sheets_of_tables(table: StageStandings, rows: int) -> list[list[GroupTable]]:
    sheets: list[list[GroupTable]] = []
    room = 0
    for group in group_tables(table):
        for first in range(0, len(group.rows), rows):
            piece = replace(group, rows=group.rows[first : first + rows])
            if len(piece.rows) > room:
                sheets.append([])
                room = rows
            sheets[-1].append(piece)
            room -= len(piece.rows)
    return sheets


def runners_up(table: StageStandings) -> RunnersUp | None:
    places = table.stage.best_runners_up
    if not (places and table.cut and table.stage.group_count > 1):
        return None
    qualification = table.qualification()
    rows = [table.shown(row) for row in qualification.runners_up[: places + RUNNERS_UP_BELOW_THE_LINE]]
    shown = _group_table(table, None, rows, places)
    return RunnersUp(shown, without_head_to_head(table.tiebreaks), qualification.per_match)


def tie_decisions(table: StageStandings) -> list[TieDecision]:
    """Returns the lots and decisions that still settle a tie."""
    made = (
        TieDecision(each["method"], each["reason"], table.numbered(each["order"])) for each in table.stage.tie_decisions
    )
    return [each for each in made if table.are_any_level([member.entrant_id for member in each.pairs])]


def unseen_reason(row: StandingRow) -> str:
    """Returns what puts a row above the next, in a few words, if no column can show that."""
    if row.reason is None or row.last_match:
        return ""
    if row.reason.criterion is None:
        return _("tie settled")
    return str(TIEBREAKS[Tiebreak.HEAD_TO_HEAD]) if row.reason.among else ""


def _group_table(table: StageStandings, number: int | None, rows: list[StandingRow], cut: int | None) -> GroupTable:
    """Builds a table, with a column for Buchholz if that is a tiebreak, and for sweeps once they decide a place."""
    is_table = table.stage.system.has_table
    deciding = {row.reason.criterion for row in rows if is_table and row.reason and not row.reason.among}
    has_buchholz = is_table and Tiebreak.BUCHHOLZ in table.tiebreaks
    extras = [BUCHHOLZ] * has_buchholz + [SWEEPS] * (Tiebreak.SWEEPS in deciding)
    points_decide = not deciding.isdisjoint([Tiebreak.POINT_DIFFERENCE, Tiebreak.POINTS_FOR])
    return GroupTable(number, rows, _last_through(rows, cut), extras, points_decide, bool(table.stage.league_points))


def _last_through(rows: Sequence[StandingRow], cut: int | None) -> StandingRow | None:
    """Returns the row above the qualifying line.

    A pair that withdrew takes no place, and no line is drawn between pairs that are level.
    """
    present = [row for row in rows if not row.member.withdrawn]
    if not (cut and present) or (cut < len(present) and present[cut - 1].rank == present[cut].rank):
        return None
    return present[:cut][-1]
