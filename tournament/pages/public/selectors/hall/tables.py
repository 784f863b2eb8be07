"""Cuts standings into slides for the hall's screen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from tournament.formats.resolve import State
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Stage
from tournament.pages.public.selectors.form import moves_of_groups
from tournament.pages.public.selectors.hall.slides import Slide, SlideKind, shared_out
from tournament.pages.public.selectors.podium import has_final_ranking
from tournament.stages.selectors.brackets import BracketMap
from tournament.stages.selectors.group_tables import GroupTable, SomeGroups, group_sizes, group_tables, runners_up
from tournament.stages.selectors.progress import Progress

ROWS_A_COLUMN = 10
COLUMNS = 2
ROWS_A_SLIDE = ROWS_A_COLUMN * COLUMNS
HEADING_ROWS = 2  # a group's name and its columns' titles
MAX_KNOCKOUT_PLACES = 32


class TableSlides:
    def __init__(self, stage: Stage, progress: Progress) -> None:
        self.stage = stage
        self.progress = progress
        self.pages = _pages(stage)

    def slides(self) -> list[Slide]:
        return [Slide(self.stage.number, SlideKind.STANDINGS, page=page) for page in range(len(self.pages))]

    def content(self, slide: Slide) -> dict[str, Any] | None:
        if slide.page >= len(self.pages):
            return None
        groups, rows = self.pages[slide.page]
        is_one_table = self.stage.group_count == 1
        table = (
            self.progress.standings(self.stage)
            if is_one_table
            else SomeGroups(self.stage, self.progress.stages, groups)
        )
        pieces = [replace(group, rows=group.rows[rows]) for group in group_tables(table)]
        shown = {"table": table, "groups": _in_columns(self.stage, pieces), "moves": moves_of_groups(table, groups)}
        return shown | {"subtitle": _("Standings"), "pages": len(self.pages)}


def has_places_to_show(bracket: BracketMap) -> bool:
    """Returns whether a bracket's standings are worth a slide.

    Until a match is over all are level, and while many are left their places say nothing.
    """
    states = list(bracket.states.values())
    lives = 2 if bracket.stage.system.has_losers_side else 1
    return State.DONE in states and sum(state in UNFINISHED for state in states) < lives * MAX_KNOCKOUT_PLACES


class RunnersUpSlides:
    def __init__(self, stage: Stage, progress: Progress) -> None:
        self.table = progress.standings(stage)
        self.best = runners_up(self.table)
        self.pages = shared_out(self.best.table.rows, ROWS_A_SLIDE) if self.best else []

    def slides(self) -> list[Slide]:
        return [Slide(self.table.stage.number, SlideKind.RUNNERS_UP, page=page) for page in range(len(self.pages))]

    def content(self, slide: Slide) -> dict[str, Any] | None:
        if not self.best or slide.page >= len(self.pages):
            return None
        groups = _in_columns(self.table.stage, [replace(self.best.table, rows=list(self.pages[slide.page]))])
        shown = {"table": self.table, "groups": groups, "best": self.best}
        return shown | {"subtitle": _("Best runners-up"), "pages": len(self.pages)}


class RankingSlides:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        places = progress.ranking[:MAX_KNOCKOUT_PLACES] if has_final_ranking(progress) else []
        self.pages = shared_out(places, ROWS_A_SLIDE)

    def slides(self) -> list[Slide]:
        return [Slide(0, SlideKind.RANKING, page=page) for page in range(len(self.pages))]

    def content(self, page: int) -> dict[str, Any] | None:
        if page >= len(self.pages):
            return None
        shown = {"columns": shared_out(self.pages[page], ROWS_A_COLUMN), "progress": self.progress}
        return shown | {"heading": _("Final ranking"), "page": page + 1, "pages": len(self.pages)}


def _pages(stage: Stage) -> list[tuple[Sequence[int], slice]]:
    """Returns each page's groups, and which of their rows."""
    sizes = group_sizes(stage) if stage.system.has_table else {1: min(stage.seeds.count(), MAX_KNOCKOUT_PLACES)}
    largest = max(sizes.values())
    if largest > ROWS_A_COLUMN:
        runs = ((group, rows) for group, size in sizes.items() for rows in shared_out(range(size), ROWS_A_SLIDE))
        return [([group], slice(rows[0], rows[-1] + 1)) for group, rows in runs]
    fit = COLUMNS * ((ROWS_A_COLUMN + HEADING_ROWS) // (largest + HEADING_ROWS))
    return [(groups, slice(None)) for groups in shared_out(list(sizes), fit)]


def _in_columns(stage: Stage, groups: Sequence[GroupTable]) -> list[GroupTable]:
    shown = (group.with_points_if_they_decide(_(stage.tournament.engine.vocabulary.points)) for group in groups)
    return [replace(group, rows=list(rows)) for group in shown for rows in shared_out(group.rows, ROWS_A_COLUMN)]
