"""Cuts a bracket into tiles that each fit an upright A4 page."""

from dataclasses import dataclass

from tournament.formats.plan import Origin
from tournament.formats.resolve import State
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Stage
from tournament.stages.selectors.brackets import Column, bracket_parts, draw_parts

MAX_TILE_ROWS = 16  # matches in a column
MAX_TILE_COLUMNS = 5  # columns


@dataclass(frozen=True, slots=True)
class Tile:
    title: str
    columns: list[Column]
    onward: dict[int, int]  # for each match whose winner leaves the tile, the number of the one that it goes to

    @property
    def rows(self) -> int:
        return len(self.columns[0].summaries)

    @property
    def cells(self) -> list[tuple[Column, list[tuple[MatchSummary, int | None]]]]:
        return [
            (column, [(summary, self.onward.get(summary.number)) for summary in column.summaries])
            for column in self.columns
        ]


def bracket_tiles(stage: Stage) -> list[Tile]:
    next_match = _next_matches(stage)
    tiles = []
    for part in draw_parts(stage, bracket_parts(stage, MAX_TILE_ROWS)):
        for first in range(0, len(part.columns), MAX_TILE_COLUMNS):
            columns = part.columns[first : first + MAX_TILE_COLUMNS]
            numbers = {summary.number for column in columns for summary in column.summaries if not summary.is_bye}
            onward = {number: to for number in numbers if (to := next_match.get(number)) and to not in numbers}
            if numbers:
                tiles.append(Tile(part.title, columns, onward))
    return tiles


def _next_matches(stage: Stage) -> dict[int, int]:
    """Returns where each winner plays next, past any byes."""
    fed = stage.slots.filter(origin=Origin.WINNER.value).order_by("-source_number")
    next_match: dict[int, int] = {}
    for feeder, number, state in fed.values_list("source_number", "match__number", "match__state"):
        next_match[feeder] = next_match.get(number, 0) if state == State.BYE else number
    return next_match
