"""Lays a bracket out in columns, and cuts it into parts that fit a screen or a sheet of paper."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from django.utils.translation import gettext as _

from tournament.formats.plan import Section
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import PLAYABLE, UNFINISHED, MatchSummary
from tournament.models import Stage

MAX_ROWS_ON_SCREEN = 32  # matches in a part's first column
MAX_CLOSING_ROWS = 8

Columns = list[list[int]]  # match numbers


@dataclass(frozen=True, slots=True)
class BracketPart:
    key: str
    title: str
    columns: Columns

    @property
    def numbers(self) -> list[int]:
        return [number for column in self.columns for number in column]


@dataclass(frozen=True, slots=True)
class BracketColumn:
    title: str
    summaries: list[MatchSummary]  # byes too, so that each match lines up with the one that it feeds
    joins: str  # how it leads to the next column: "two" matches into one, "one" into one, or "" at the end
    unfed: frozenset[int] = frozenset()  # the numbers of the matches that only byes lead to


@dataclass(frozen=True, slots=True)
class DrawnPart:
    key: str
    title: str
    columns: list[BracketColumn]

    def opening_column(self, pair: int | None = None) -> BracketColumn:
        """Returns the round that a phone opens on: that pair's latest, or else the first that is not over."""
        its_own = (
            column
            for column in reversed(self.columns)
            if pair and any(seat.number == pair for summary in column.summaries for seat in summary.seats)
        )
        unfinished = (column for column in self.columns if any(each.state in UNFINISHED for each in column.summaries))
        return next(its_own, None) or next(unfinished, self.columns[-1])


class BracketMap:
    """Holds every match's place and state, without its pairs: enough to choose the parts worth reading."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.states: dict[int, str] = {}  # by match number
        self._sections: dict[str, dict[int, list[int]]] = {}
        matches = stage.matches.order_by("number").values_list("section", "round__number", "number", "state")
        for section, round_number, number, state in matches:
            if section == Section.SECOND_FINAL and state == State.BYE:
                continue
            section = Section.GRAND_FINAL if section == Section.SECOND_FINAL else section
            self._sections.setdefault(section, {}).setdefault(round_number, []).append(number)
            self.states[number] = state

    def parts(self, tallest: int) -> list[BracketPart]:
        """Cuts the bracket into parts.

        In playing order within each section, so a large section's closing rounds come after its sectors.
        """
        titles = {
            Section.MAIN: _("Winners' side") if self.stage.system.has_losers_side else "",
            Section.LOSERS: _("Losers' side"),
        }
        return [
            part
            for section, columns in self._sections.items()
            for part in _cut(str(section), titles.get(Section(section), ""), list(columns.values()), tallest)
        ]

    def has_play_open(self, numbers: Iterable[int]) -> bool:
        return any(self.states[number] in PLAYABLE for number in numbers)


def bracket_parts(stage: Stage, tallest: int = MAX_ROWS_ON_SCREEN) -> list[BracketPart]:
    return BracketMap(stage).parts(tallest)


def with_both_finals(grand_final: BracketPart, parts: Sequence[BracketPart]) -> BracketPart:
    """Returns a double elimination's last part, after the two matches that lead to it."""
    finals = [part.columns[-1][0] for part in parts if part.key in (Section.MAIN, Section.LOSERS)]
    return BracketPart(grand_final.key, _("Grand final"), [sorted(finals), *grand_final.columns])


def draw_parts(stage: Stage, parts: Sequence[BracketPart]) -> list[DrawnPart]:
    """Reads only the matches of these parts."""
    numbers = [number for part in parts for number in part.numbers]
    matches = stage.matches.filter(number__in=numbers) if len(numbers) < 900 else stage.matches.all()
    summaries = {summary.number: summary for summary in match_summaries(matches, [stage])}
    drawn = []
    for part in parts:
        columns = _without_idle_rows([[summaries[number] for number in column] for column in part.columns])
        if columns:
            drawn.append(DrawnPart(part.key, part.title, _joined(columns)))
    return drawn


def _joined(columns: list[list[MatchSummary]]) -> list[BracketColumn]:
    joins = ["one" if len(column) == len(after) else "two" for column, after in pairwise(columns)]
    unfed = [_unfed(before, column) for before, column in pairwise(columns)]
    return [
        BracketColumn(column[0].round_name, column, join, numbers)
        for column, join, numbers in zip(columns, [*joins, ""], [frozenset(), *unfed], strict=True)
    ]


def _unfed(before: list[MatchSummary], column: list[MatchSummary]) -> frozenset[int]:
    fed = {place * len(column) // len(before) for place, summary in enumerate(before) if not summary.is_bye}
    return frozenset(summary.number for place, summary in enumerate(column) if place not in fed)


def _without_idle_rows(columns: list[list[MatchSummary]]) -> list[list[MatchSummary]]:
    """Halves the height of an opening round that is mostly byes, by drawing it level with the matches that it feeds."""
    columns = list(dropwhile(lambda column: all(summary.is_bye for summary in column), columns))
    if len(columns) < 2 or len(columns[0]) != 2 * len(columns[1]):
        return columns
    feeders = list(zip(columns[0][::2], columns[0][1::2], strict=True))
    if any(State.BYE not in (upper.state, lower.state) for upper, lower in feeders):
        return columns
    return [[lower if upper.is_bye else upper for upper, lower in feeders], *columns[1:]]


def _cut(key: str, title: str, columns: Columns, tallest: int) -> list[BracketPart]:
    parts: list[BracketPart] = []
    while columns and len(columns[0]) > tallest:
        count = len(columns[0]) // tallest
        shared_out = [column for column in columns if len(column) >= count]
        for sector in range(count):
            pieces = [
                column[sector * len(column) // count : (sector + 1) * len(column) // count] for column in shared_out
            ]
            halves = _("Top half"), _("Bottom half")
            is_halved = count == len(halves) and len(parts) == sector
            name = halves[sector] if is_halved else _("Part %(number)s of the bracket") % {"number": len(parts) + 1}
            parts.append(BracketPart(f"{key}-{len(parts) + 1}", f"{title} · {name}" if title else name, pieces))
        columns = [column for column in columns if len(column) < count or len(column) <= min(tallest, MAX_CLOSING_ROWS)]
    if parts:
        title = " · ".join(filter(None, [title, _("Closing rounds")]))
    return [*parts, BracketPart(key, title, columns)] if columns else parts
