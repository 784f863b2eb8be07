"""Cuts a bracket into slides for the hall's screen: the parts that a phone shows, a few rounds and rows at a time."""

from dataclasses import replace
from typing import Any

from tournament.core.selectors.paging import page_count
from tournament.formats.plan import Section
from tournament.formats.resolve import State
from tournament.models import Stage
from tournament.pages.public.selectors.draws import MAX_MATCHES_DRAWN_WHOLE, MAX_SECTOR_ROWS
from tournament.pages.public.selectors.hall.slides import Slide, SlideKind
from tournament.stages.selectors.brackets import (
    MAX_ROWS_ON_SCREEN,
    BracketMap,
    BracketPart,
    draw_parts,
    with_both_finals,
)

MAX_ROWS = 8
MAX_COLUMNS = 3


class BracketSlides:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.bracket = BracketMap(stage)
        is_whole = len(self.bracket.states) <= MAX_MATCHES_DRAWN_WHOLE
        self.parts = self.bracket.parts(MAX_ROWS_ON_SCREEN if is_whole else MAX_SECTOR_ROWS)

    def slides(self) -> list[Slide]:
        """Returns the slides in which something can be played, and those of the matches that decide the podium."""
        return [slide for place in range(len(self.parts)) for slide in self._slides_of(place)]

    def content(self, slide: Slide) -> dict[str, Any] | None:
        pages = self._pages(slide.part, slide.column) if slide.part < len(self.parts) else []
        drawn = draw_parts(self.stage, pages[slide.page : slide.page + 1])
        if not drawn:
            return None
        return {"subtitle": drawn[0].title, "pages": len(pages), "columns": drawn[0].columns}

    def _slides_of(self, place: int) -> list[Slide]:
        part = self.parts[place]
        column = self._first_column(part)
        return [
            Slide(self.stage.number, SlideKind.BRACKET, place, column, page)
            for page, shown in enumerate(self._pages(place, column))
            if self._is_worth_showing(shown)
        ]

    def _is_worth_showing(self, shown: BracketPart) -> bool:
        states = self.bracket.states
        if shown.key in (Section.GRAND_FINAL, Section.THIRD_PLACE):
            return any(states[number] not in (State.WAITING, State.BYE) for number in shown.numbers)
        if shown.key == Section.MAIN:
            return self.bracket.has_play_open(shown.numbers) or self._ends_a_knockout(shown)
        closing = {number for part in self.parts if part.key == Section.MAIN for number in part.numbers}
        return self.bracket.has_play_open(set(shown.numbers) - closing)

    def _ends_a_knockout(self, shown: BracketPart) -> bool:
        is_decided = all(self.bracket.states[number] != State.WAITING for number in shown.numbers)
        return not self.stage.system.has_losers_side and len(shown.columns[-1]) == 1 and is_decided

    def _first_column(self, part: BracketPart) -> int:
        """Returns the first column that is still being played, or an earlier one if the screen would have too few."""
        latest = max(0, len(part.columns) - MAX_COLUMNS)
        return next((place for place in range(latest) if self.bracket.has_play_open(part.columns[place])), latest)

    def _pages(self, place: int, first: int) -> list[BracketPart]:
        part = self.parts[place]
        if part.key == Section.GRAND_FINAL:
            return [with_both_finals(part, self.parts)]
        columns = part.columns[first : first + MAX_COLUMNS]
        count = page_count(len(columns[0]), MAX_ROWS) if columns else 0
        return [
            replace(
                part, columns=[each[page * len(each) // count : (page + 1) * len(each) // count] for each in columns]
            )
            for page in range(count)
        ]
