"""The slides that the hall's screen turns through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from tournament.core.selectors.paging import page_count
from tournament.formats.plan import Section
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import match_summaries, matches_being_played, page_of_matches, queued_matches
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Match, Stage, Tournament
from tournament.public.selectors.chances import forecasts
from tournament.public.selectors.podium import podium_of
from tournament.stages.selectors.brackets import BracketMap, Part, draw_parts
from tournament.stages.selectors.group_tables import GroupTable, SomeGroups, group_sizes, group_tables
from tournament.stages.selectors.shared import shared_progress

CALLS_A_SLIDE = 8
SCORES_A_SLIDE = 6
MAX_BRACKET_ROWS = 8
MAX_BRACKET_COLUMNS = 3
ROWS_A_COLUMN = 12  # a group's heading takes two
COLUMNS = 2
HEADING_ROWS = 2
DRAWS_BETWEEN_CALLS = 3
TITLES = {"calls": _("To the tables"), "scores": _("Now playing"), "podium": _("Podium"), "welcome": _("Welcome")}


@dataclass(frozen=True, slots=True)
class Slide:
    kind: str
    page: int = 1
    pages: int = 1
    stage: Stage | None = None
    part: Part | None = None
    groups: Sequence[int] = ()
    first_row: int = 0

    @property
    def title(self) -> str:
        if self.stage is None:
            return str(TITLES[self.kind])
        return " · ".join(filter(None, [str(self.stage), self.part.title if self.part else ""]))


class Hall:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.progress = shared_progress(tournament)

    def slides(self) -> list[Slide]:
        """Calls and scores come round again after every few slides of a long draw."""
        urgent = [
            *([Slide("podium")] if self.progress.champion else []),
            *self._calls_slides(),
            *_paged("scores", self._live().count(), SCORES_A_SLIDE),
        ]
        draws = [slide for stage in self._current_stages() for slide in self._slides_of(stage)]
        turns = [draws[first : first + DRAWS_BETWEEN_CALLS] for first in range(0, len(draws), DRAWS_BETWEEN_CALLS)]
        return [slide for turn in turns or [[]] for slide in (*urgent, *turn)] or [Slide("welcome")]

    def content(self, slide: Slide) -> dict[str, Any]:
        stages = self.progress.stages
        if slide.stage and slide.part:
            return {"parts": draw_parts(slide.stage, [slide.part])}
        if slide.stage:
            table = SomeGroups(slide.stage, stages, slide.groups)
            return {"table": table, "groups": _columns(group_tables(table), slide.first_row)}
        if slide.kind == "calls":
            called = page_of_matches(self._called(), stages, slide.page, CALLS_A_SLIDE).items
            queued = match_summaries(queued_matches(self.tournament), stages, limit=CALLS_A_SLIDE - len(called))
            return {"summaries": called + queued}
        if slide.kind == "scores":
            live = page_of_matches(self._live(), stages, slide.page, SCORES_A_SLIDE).items
            known = forecasts(self.tournament, live)
            return {"scores": [(summary, known.get(summary.id)) for summary in live]}
        return {"podium": podium_of(self.progress)}

    def _called(self) -> QuerySet[Match]:
        return matches_being_played(self.tournament).filter(state=State.READY.value)

    def _live(self) -> QuerySet[Match]:
        return matches_being_played(self.tournament).filter(state=State.LIVE.value)

    def _calls_slides(self) -> list[Slide]:
        return _paged("calls", self._called().count() or queued_matches(self.tournament).exists(), CALLS_A_SLIDE)

    def _current_stages(self) -> list[Stage]:
        """Those being played, and the last one on the way to the title."""
        open_matches = self.tournament.matches.filter(state__in=UNFINISHED, is_draft=False)
        in_play = set(open_matches.values_list("stage", flat=True).distinct())
        latest = [stage for stage in self.progress.chain if stage.is_published][-1:]
        return [stage for stage in self.progress.published if stage.pk in in_play or stage in latest]

    def _slides_of(self, stage: Stage) -> list[Slide]:
        slides = _bracket_slides(stage) if stage.is_elimination else _standings_slides(stage)
        return [replace(slide, page=page, pages=len(slides)) for page, slide in enumerate(slides, 1)]


def _paged(kind: str, total: int, size: int) -> list[Slide]:
    pages = page_count(total, size)
    return [Slide(kind, page, pages) for page in range(1, pages + 1)]


def _bracket_slides(stage: Stage) -> list[Slide]:
    """The parts in which something can be played; with none, the closing rounds."""
    bracket = BracketMap(stage)
    parts = bracket.parts(MAX_BRACKET_ROWS)
    closing = [part for part in parts if part.key == Section.MAIN]
    drawn_there = {number for part in closing for number in part.numbers}
    shown = [
        part
        for part in parts
        if bracket.has_play_open(part.numbers if part in closing else set(part.numbers) - drawn_there)
    ]
    return [Slide("bracket", stage=stage, part=_in_view(bracket, part)) for part in shown or closing or parts[:1]]


def _in_view(bracket: BracketMap, part: Part) -> Part:
    """As many columns as fit, from the first that is still being played."""
    latest = max(0, len(part.columns) - MAX_BRACKET_COLUMNS)
    first = next((place for place, column in enumerate(part.columns[:latest]) if bracket.has_play_open(column)), latest)
    return replace(part, columns=part.columns[first : first + MAX_BRACKET_COLUMNS])


def _standings_slides(stage: Stage) -> list[Slide]:
    sizes = group_sizes(stage)
    groups, size = list(sizes), max(sizes.values())
    if size > ROWS_A_COLUMN:
        firsts = ((group, row) for group in groups for row in range(0, sizes[group], ROWS_A_COLUMN * COLUMNS))
        return [Slide("standings", stage=stage, groups=[group], first_row=row) for group, row in firsts]
    fit = COLUMNS * ((ROWS_A_COLUMN + HEADING_ROWS) // (size + HEADING_ROWS))
    return [Slide("standings", stage=stage, groups=groups[first : first + fit]) for first in range(0, len(groups), fit)]


def _columns(groups: Sequence[GroupTable], first_row: int) -> list[GroupTable]:
    firsts = range(first_row, first_row + ROWS_A_COLUMN * COLUMNS, ROWS_A_COLUMN)
    pieces = (replace(group, rows=group.rows[first : first + ROWS_A_COLUMN]) for group in groups for first in firsts)
    return [piece for piece in pieces if piece.rows]
