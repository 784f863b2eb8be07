"""Reads a published stage for paper: a round at a time, or a bracket in tiles that each fit an upright A4 page."""

from dataclasses import dataclass, replace
from itertools import groupby

from tournament.formats.plan import Origin, Section
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import PLAYABLE, MatchSummary
from tournament.matches.words import numbered_round
from tournament.models import Stage
from tournament.stages.selectors.brackets import BracketColumn, bracket_parts, draw_parts

MIN_ROWS_FOR_AN_ASIDE = 4
MAX_TILE_ROWS = 16  # matches in a column
MAX_TILE_COLUMNS = 5  # columns


@dataclass(frozen=True, slots=True)
class PaperRound:
    number: int
    summaries: list[MatchSummary]
    resting: list[str]  # pairs' names

    @property
    def title(self) -> str:
        names = dict.fromkeys(summary.round_name for summary in self.summaries)
        return " · ".join(names) or numbered_round(self.number)

    @property
    def venue(self) -> str:
        """Returns the venue that all the round's matches share, or nothing."""
        venues = {summary.venue for summary in self.summaries}
        return venues.pop() if len(venues) == 1 else ""

    @property
    def to_play(self) -> list[MatchSummary]:
        return [summary for summary in self.summaries if summary.state in PLAYABLE]

    @property
    def played(self) -> list[MatchSummary]:
        return [summary for summary in self.summaries if summary.is_done]


def paper_rounds(stage: Stage) -> list[PaperRound]:
    matches = stage.matches.filter(is_draft=False).order_by("round__number", "group__number", "number")
    members = dict(stage.seeds.filter(withdrawn=False).values_list("entrant_id", "entrant__name"))
    group_of = dict(stage.seeds.values_list("entrant_id", "group__number"))
    rounds = []
    for number, found in groupby(match_summaries(matches, [stage]), key=lambda summary: summary.round):
        summaries = list(found)
        real = [summary for summary in summaries if not summary.is_bye]
        playing = {seat.entrant_id for summary in real for seat in summary.seats}
        groups = {summary.group for summary in summaries}  # a smaller group has ended by the last rounds
        in_groups = {pk for pk in members if group_of[pk] in groups}
        seated = {seat.entrant_id for summary in summaries for seat in summary.seats}
        present = in_groups if stage.system.has_table else seated
        if real:
            resting = [name for pk, name in members.items() if pk in present and pk not in playing]
            rounds.append(PaperRound(number, real, resting))
    return rounds


@dataclass(frozen=True, slots=True)
class Tile:
    title: str
    columns: list[BracketColumn]
    onward: dict[int, str]  # for each match whose winner leaves the tile, the number of the one that it goes to
    aside: MatchSummary | None = None  # the match for third place, in the room under the final

    @property
    def rows(self) -> int:
        return len(self.columns[0].summaries)

    @property
    def cells(self) -> list[tuple[BracketColumn, list[tuple[MatchSummary, str | None]]]]:
        return [
            (column, [(summary, self.onward.get(summary.number)) for summary in column.summaries])
            for column in self.columns
        ]


def bracket_tiles(stage: Stage) -> list[Tile]:
    next_match = _next_matches(stage)
    tiles: list[Tile] = []
    for part in draw_parts(stage, bracket_parts(stage, MAX_TILE_ROWS)):
        for first in range(0, len(part.columns), MAX_TILE_COLUMNS):
            columns = part.columns[first : first + MAX_TILE_COLUMNS]
            numbers = {summary.number for column in columns for summary in column.summaries if not summary.is_bye}
            onward = {
                number: stage.match_label(to)
                for number in numbers
                if (to := next_match.get(number)) and to not in numbers
            }
            if part.key == Section.THIRD_PLACE and tiles and tiles[-1].rows >= MIN_ROWS_FOR_AN_ASIDE:
                tiles[-1] = replace(tiles[-1], aside=columns[0].summaries[0])
            elif numbers:
                tiles.append(Tile(part.title, columns, onward))
    return tiles


def _next_matches(stage: Stage) -> dict[int, int]:
    """Returns where each winner plays next, past any byes."""
    fed = stage.slots.filter(origin=Origin.WINNER.value).order_by("-source_number")
    next_match: dict[int, int] = {}
    for feeder, number, state in fed.values_list("source_number", "match__number", "match__state"):
        next_match[feeder] = next_match.get(number, 0) if state == State.BYE else number
    return next_match
