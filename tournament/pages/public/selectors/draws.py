"""Picks what is shown of a stage's draw: a piece of a bracket, a round, or groups as cross tables."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tournament.core.selectors.paging import Page, page_of
from tournament.core.selectors.published import once_in_a_copy
from tournament.formats.plan import Section
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import page_of_matches
from tournament.matches.selectors.summary import MatchSummary, SeatSummary
from tournament.models import Stage
from tournament.pages.public.selectors.calendar import RoundLine, current_round, rounds_of
from tournament.stages.selectors.brackets import (
    MAX_ROWS_ON_SCREEN,
    BracketColumn,
    BracketMap,
    BracketPart,
    DrawnPart,
    draw_parts,
)
from tournament.stages.selectors.group_tables import GroupTable, SomeGroups, group_sizes, group_tables
from tournament.stages.selectors.standing_rows import StandingRow
from tournament.stages.selectors.standings import StageStandings

MAX_MATCHES_DRAWN_WHOLE = 64
MAX_SECTOR_ROWS = 16
PAIRS_A_PAGE = 48
MAX_CROSS_TABLE_PAIRS = 20
MATCHES_A_PAGE = 24
SHOWN_WITH_THE_FINAL = (Section.THIRD_PLACE, Section.GRAND_FINAL)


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


@dataclass(frozen=True, slots=True)
class DrawChoice:
    """Holds the piece of a draw that the reader asked for. What is left out stands for whatever is being played."""

    part: str = ""
    round: int | None = None
    page: int | None = None
    pair: int | None = None  # whose round a phone opens on


@dataclass(slots=True)
class ShownDraw:
    stage: Stage
    pair: int | None = None
    parts: list[DrawnPart] = field(default_factory=list)
    part_choices: list[BracketPart] = field(default_factory=list)
    part: BracketPart | None = None
    groups: Page[int] | None = None
    cross_tables: list[CrossTable] = field(default_factory=list)
    rounds: list[RoundLine] = field(default_factory=list)
    round: RoundLine | None = None
    matches: Page[MatchSummary] | None = None

    @property
    def opened_parts(self) -> list[tuple[DrawnPart, BracketColumn]]:
        return [(part, part.opening_column(self.pair)) for part in self.parts]

    @property
    def mixes_titles(self) -> bool:
        """Returns whether one round holds matches of different groups or sections."""
        return self.stage.system.is_bracket or self.stage.group_count > 1


def shown_draw(stage: Stage, stages: Sequence[Stage], choice: DrawChoice) -> ShownDraw:
    draw = ShownDraw(stage, choice.pair)
    if choice.round:
        _add_round(draw, choice)
    elif stage.system.is_bracket:
        _add_bracket(draw, choice.part)
    else:
        if stage.system.has_groups:
            _add_cross_tables(draw, stages, choice.page)
        if stage.group_count == 1 or not draw.cross_tables:
            _add_round(draw, choice)
    return draw


def part_with(stage: Stage, match_number: int) -> str:
    """Returns the key of the last part that draws this match, or nothing where there is no part to choose."""
    choices = once_in_a_copy((_choices, stage.pk), lambda: _choices(BracketMap(stage)))
    holding = [part.key for part in choices if match_number in part.numbers]
    return holding[-1] if holding else Section.MAIN.value if choices else ""


def _choices(bracket: BracketMap) -> list[BracketPart]:
    if len(bracket.states) <= MAX_MATCHES_DRAWN_WHOLE:
        return []
    return [
        part
        for part in bracket.parts(MAX_SECTOR_ROWS)
        if part.key not in SHOWN_WITH_THE_FINAL and any(bracket.states[each] != State.BYE for each in part.numbers)
    ]


def _add_bracket(draw: ShownDraw, key: str) -> None:
    bracket = BracketMap(draw.stage)
    parts = bracket.parts(MAX_ROWS_ON_SCREEN)
    if choices := _choices(bracket):
        draw.part_choices = choices
        draw.part = next((part for part in choices if part.key == key), None) or _part_in_play(bracket, choices)
        finals = [part for part in parts if part.key in SHOWN_WITH_THE_FINAL]
        parts = [draw.part, *(finals if draw.part.key in (Section.MAIN, Section.LOSERS) else [])]
    draw.parts = draw_parts(draw.stage, parts)


def _part_in_play(bracket: BracketMap, parts: Sequence[BracketPart]) -> BracketPart:
    """Returns the closing rounds, unless an earlier match is still to be played."""
    closing = next((part for part in parts if part.key == Section.MAIN), parts[0])
    drawn_there = set(closing.numbers)
    return next((part for part in parts if bracket.has_play_open(set(part.numbers) - drawn_there)), closing)


def _add_cross_tables(draw: ShownDraw, stages: Sequence[Stage], page: int | None) -> None:
    stage = draw.stage
    size = max(group_sizes(stage).values())
    if size <= MAX_CROSS_TABLE_PAIRS:
        draw.groups = page_of(list(range(1, stage.group_count + 1)), page, PAIRS_A_PAGE // size)
        draw.cross_tables = cross_tables(SomeGroups(stage, stages, draw.groups.items))


def _add_round(draw: ShownDraw, choice: DrawChoice) -> None:
    stage = draw.stage
    draw.rounds = once_in_a_copy((rounds_of, stage.pk), lambda: rounds_of(stage))
    draw.round = next((each for each in draw.rounds if each.number == choice.round), current_round(draw.rounds))
    if draw.round:
        matches = stage.matches.filter(is_draft=False, round__number=draw.round.number).order_by("number")
        if not stage.system.pairs_by_round:  # there, who rests is news
            matches = matches.exclude(state=State.BYE.value)
        draw.matches = page_of_matches(matches, [stage], choice.page, MATCHES_A_PAGE)
