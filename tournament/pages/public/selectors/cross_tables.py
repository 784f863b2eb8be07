"""Lays out a group as a grid: each pair's result against each other pair."""

from collections import defaultdict
from dataclasses import dataclass

from tournament.matches.selectors.summary import MatchSummary, SeatSummary
from tournament.stages.selectors.group_tables import GroupTable, group_tables
from tournament.stages.selectors.standings import StageStandings, StandingRow


@dataclass(frozen=True, slots=True)
class Meeting:
    """Holds a match, seen from one of its pairs."""

    summary: MatchSummary
    own: SeatSummary
    rival: SeatSummary

    @property
    def result(self) -> str:
        return f"{self.own.games}-{self.rival.games}" if self.summary.is_done else ""

    @property
    def style(self) -> str:
        return "live-mark" if self.summary.is_live else "won" if self.own.won else "" if self.result else "held-mark"


@dataclass(frozen=True, slots=True)
class CrossRow:
    row: StandingRow
    cells: list[list[Meeting] | None]  # a meeting for each leg that has begun; none against itself


@dataclass(frozen=True, slots=True)
class CrossTable:
    group: GroupTable
    rows: list[CrossRow]


def cross_tables(table: StageStandings) -> list[CrossTable]:
    meetings: dict[tuple[int | None, int | None], list[Meeting]] = defaultdict(list)
    for summary in table.summaries:
        if summary.has_games and table.annulled.isdisjoint(seat.entrant_id for seat in summary.seats):
            meetings[summary.a.entrant_id, summary.b.entrant_id].append(Meeting(summary, summary.a, summary.b))
            meetings[summary.b.entrant_id, summary.a.entrant_id].append(Meeting(summary, summary.b, summary.a))

    def against_each(row: StandingRow, group: GroupTable) -> CrossRow:
        own = row.member.entrant_id
        return CrossRow(row, [None if each is row else meetings[own, each.member.entrant_id] for each in group.rows])

    return [CrossTable(group, [against_each(row, group) for row in group.rows]) for group in group_tables(table)]
