"""Lists the slides that the hall's screen turns through."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.sheets.selectors.chances import forecasts
from tournament.core.cache import RevisionCache
from tournament.core.selectors.paging import whole_number
from tournament.event.selectors.pictures import shown_pictures
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import (
    match_summaries,
    matches_being_played,
    matches_under_way,
    queued_matches,
)
from tournament.matches.selectors.summary import UNFINISHED, MatchSummary
from tournament.matches.selectors.timing import MatchClock
from tournament.models import Picture, Stage, Tournament
from tournament.pages.public.selectors.hall.brackets import BracketSlides
from tournament.pages.public.selectors.hall.draw import DrawSlides
from tournament.pages.public.selectors.hall.slides import Slide, SlideKind, Stop, shared_out, stop_at
from tournament.pages.public.selectors.hall.tables import (
    RankingSlides,
    RunnersUpSlides,
    TableSlides,
    has_places_to_show,
)
from tournament.pages.public.selectors.podium import podium_of
from tournament.stages.selectors.shared import shared_progress

CALLS_A_SLIDE = 8
SCORES_A_SLIDE = 8
SPONSORS_A_SLIDE = 6
DRAWS_A_LAP = 3
TABLES_NAMED = 4

StageSlides = BracketSlides | TableSlides | RunnersUpSlides

_clocks: RevisionCache[list[tuple[str, MatchClock]]] = RevisionCache()


class Hall:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.progress = shared_progress(tournament)
        self._of_stages: dict[int, dict[SlideKind, StageSlides]] = {}

    @cached_property
    def turn(self) -> list[Stop]:
        """Returns the slides in their order.

        Calls and scores come round again after every few slides of a long draw.
        """
        calls = len(self._called) or queued_matches(self.tournament).exists()
        urgent = [
            *([Slide(0, SlideKind.PODIUM)] if self.progress.champion else []),
            *(Slide(0, SlideKind.CALLS, page=page) for page in range(calls)),
            *(Slide(0, SlideKind.SCORES, page=page) for page in range(len(self._live))),
        ]
        draws = [slide for stage in self._current_stages() for slide in self._slides_of(stage)]
        laps = [draws[first : first + DRAWS_A_LAP] for first in range(0, len(draws), DRAWS_A_LAP)]
        stops = [Stop(lap, slide) for lap, slides in enumerate(laps or [[]]) for slide in (*urgent, *slides)]
        closing = [
            *self._ranking.slides(),
            *([Slide(0, SlideKind.CHAMPIONS)] if self.progress.champion else []),
            *(Slide(0, SlideKind.SPONSORS, page=page) for page in range(len(self._sponsors))),
        ]
        return [*(stops or [Stop(0, Slide(0, SlideKind.WELCOME))]), *(Stop(len(laps), slide) for slide in closing)]

    def shown_at(self, address: str) -> tuple[Stop, dict[str, Any]]:
        """Returns the slide at an address, with its content.

        A slide that has left the turn is still drawn, for a screen that is paused on it. A bare number is a place in
        the turn.
        """
        place = whole_number(address) or 0
        for stop in filter(None, [stop_at(address), *self.turn[place : place + 1], *self.turn]):
            if content := self.content(stop.slide):
                return stop, content
        return Stop(0, Slide(0, SlideKind.CALLS)), self._calls(0)

    def after(self, stop: Stop) -> Stop:
        """Returns the slide that follows this one, even if this one has left the turn."""
        if stop.slide.kind == SlideKind.DRAW:
            if stop.slide.page + 1 < self._draw.steps:
                return Stop(0, replace(stop.slide, page=stop.slide.page + 1))
            return self.turn[0] if self._draw.steps else stop
        lap = next((each.lap for each in self.turn if each.slide == stop.slide and each.slide.stage), stop.lap)
        return next((each for each in self.turn if each > Stop(lap, stop.slide)), self.turn[0])

    def content(self, slide: Slide) -> dict[str, Any] | None:
        """Returns a slide's context, or None if there can be no such slide now."""
        if slide.stage:
            stage = next((stage for stage in self.progress.published if stage.number == slide.stage), None)
            source = stage and self._sources(stage).get(slide.kind)
            content = source.content(slide) if source else None
            return content and content | {"heading": str(stage), "page": slide.page + 1}
        if slide.kind == SlideKind.CALLS:
            return self._calls(slide.page)
        if slide.kind == SlideKind.SCORES:
            return self._scores(slide.page)
        if slide.kind == SlideKind.PODIUM and self.progress.champion:
            return {"heading": _("Podium"), "podium": podium_of(self.progress)}
        if slide.kind == SlideKind.RANKING:
            return self._ranking.content(slide.page)
        if slide.kind == SlideKind.CHAMPIONS and self.progress.champion:
            return {"heading": _("Champions"), "podium": podium_of(self.progress)}
        if slide.kind == SlideKind.SPONSORS and slide.page < len(self._sponsors):
            return {"heading": _("Sponsors"), "sponsors": self._sponsors[slide.page]}
        if slide.kind == SlideKind.DRAW:
            return self._draw.content(slide.page)
        return {"heading": _("Welcome")} if slide.kind == self.turn[0].slide.kind == SlideKind.WELCOME else None

    def clocks(self) -> list[tuple[str, MatchClock]]:
        """Returns each different clock with whose it is, those that end first at the front. Every slide has them."""
        if not any(stage.minutes for stage in self.progress.published):
            return []
        return _clocks.get(self.tournament, self._read_clocks, get_language())

    def _read_clocks(self) -> list[tuple[str, MatchClock]]:
        sharing: dict[MatchClock, list[MatchSummary]] = {}
        for summary in match_summaries(matches_under_way(self.tournament), self.progress.stages):
            if summary.match_clock:
                sharing.setdefault(summary.match_clock, []).append(summary)
        in_order = sorted(sharing, key=lambda clock: clock.ends_at.timestamp() if clock.ends_at else math.inf)
        return [(_whose(sharing[clock]), clock) for clock in in_order]

    def _calls(self, page: int) -> dict[str, Any]:
        called, paging = self._page(self._called, page)
        room = CALLS_A_SLIDE - len(called) if page + 1 >= len(self._called) else 0
        summaries = called + match_summaries(queued_matches(self.tournament), self.progress.stages, limit=room)
        paging["has_tables"] = self.tournament.has_tables  # with none, any of them may be being played
        return paging | {"heading": _("To the tables"), "summaries": summaries, "is_empty": not summaries}

    def _scores(self, page: int) -> dict[str, Any]:
        live, paging = self._page(self._live, page)
        known = forecasts(self.tournament, live)
        scores = [(summary, known.get(summary.id)) for summary in live]
        return paging | {"heading": _("Now playing"), "scores": scores, "is_empty": not scores}

    def _page(self, pages: list[Sequence[int]], page: int) -> tuple[list[MatchSummary], dict[str, Any]]:
        """Returns the matches on a page, or on the last page if there are fewer by now."""
        page = min(page, len(pages) - 1)
        matches = matches_being_played(self.tournament).filter(pk__in=pages[page] if pages else [])
        return match_summaries(matches, self.progress.stages), {"page": page + 1, "pages": len(pages)}

    @property
    def calls(self) -> list[int]:
        """Returns the ids of the matches that are called to a table. Every slide has them, for the chime."""
        return [pk for pk, state in self._at_tables if state == State.READY]

    @cached_property
    def _draw(self) -> DrawSlides:
        return DrawSlides(self.progress)

    @cached_property
    def _ranking(self) -> RankingSlides:
        return RankingSlides(self.progress)

    @cached_property
    def _sponsors(self) -> list[Sequence[Picture]]:
        return shared_out(shown_pictures(self.tournament).sponsors, SPONSORS_A_SLIDE)

    @cached_property
    def _at_tables(self) -> list[tuple[int, str]]:
        return list(matches_being_played(self.tournament).values_list("pk", "state"))

    @cached_property
    def _called(self) -> list[Sequence[int]]:
        return shared_out([pk for pk, state in self._at_tables if state == State.READY], CALLS_A_SLIDE)

    @cached_property
    def _live(self) -> list[Sequence[int]]:
        return shared_out([pk for pk, state in self._at_tables if state == State.LIVE], SCORES_A_SLIDE)

    def _current_stages(self) -> list[Stage]:
        """Returns the stages being played, and the last one on the way to the title."""
        open_matches = self.tournament.matches.filter(state__in=UNFINISHED, is_draft=False)
        in_play = set(open_matches.values_list("stage", flat=True).distinct())
        latest = [stage for stage in self.progress.chain if stage.is_published][-1:]
        return [stage for stage in self.progress.published if stage.pk in in_play or stage in latest]

    def _slides_of(self, stage: Stage) -> list[Slide]:
        return [slide for source in self._sources(stage).values() for slide in source.slides()]

    def _sources(self, stage: Stage) -> dict[SlideKind, StageSlides]:
        if stage.number not in self._of_stages:
            self._of_stages[stage.number] = self._read_sources(stage)
        return self._of_stages[stage.number]

    def _read_sources(self, stage: Stage) -> dict[SlideKind, StageSlides]:
        if not stage.system.is_bracket:
            tables, best = TableSlides(stage, self.progress), RunnersUpSlides(stage, self.progress)
            return {SlideKind.STANDINGS: tables, SlideKind.RUNNERS_UP: best}
        drawn = BracketSlides(stage)
        is_in_the_ranking = self._ranking.pages and stage in self.progress.chain  # a consolation may refine its places
        if has_places_to_show(drawn.bracket) and not is_in_the_ranking:
            return {SlideKind.BRACKET: drawn, SlideKind.STANDINGS: TableSlides(stage, self.progress)}
        return {SlideKind.BRACKET: drawn}


def _whose(summaries: Sequence[MatchSummary]) -> str:
    """Names the tables that share a clock or, where they are many or none, their round."""
    tables = sorted(each.table for each in summaries if each.table)
    if len(summaries) == 1:
        return summaries[0].table_name or summaries[0].number_name
    if len(tables) == len(summaries) <= TABLES_NAMED:
        return _("Tables") + " " + ", ".join(map(str, tables))
    return summaries[0].round_name
