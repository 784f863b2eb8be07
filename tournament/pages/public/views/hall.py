"""Serves the pages that an audience watches and nobody touches: the hall's screen, and a table's overlay."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tournament.core.languages import offered_language, switched_language
from tournament.core.selectors.published import needs_a_server
from tournament.models import Tournament
from tournament.pages.public.selectors.hall.screen import Hall
from tournament.pages.public.selectors.hall.slides import Slide, SlideKind, Stop
from tournament.pages.public.selectors.now_playing import on_table
from tournament.pages.public.views.live import live_page

SECONDS_A_SLIDE = 12
SECONDS_A_PAIR_DRAWN = 4


def _audience_language(request: HttpRequest, tournament: Tournament) -> str:
    """Returns the screen's language. A television's browser says nothing about the people who read it."""
    return switched_language(request) or offered_language(tournament.language) or request.LANGUAGE_CODE


def _stream_language(request: HttpRequest, tournament: Tournament) -> str:
    """Returns the overlay's language. A streaming program is given an address, and has no switch to press."""
    return offered_language(request.GET.get("lang")) or _audience_language(request, tournament)


@needs_a_server
@live_page("tournament/pages/public/hall.html", language_of=_audience_language)
def hall(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    screen = Hall(tournament)
    stop, content = screen.shown_at(request.GET.get("slide", ""))
    following = screen.after(stop)
    seconds = SECONDS_A_PAIR_DRAWN if following.slide.kind == SlideKind.DRAW else SECONDS_A_SLIDE
    turning = {"stop": stop, "following": following, "seconds": seconds, "draw": Stop(0, Slide(0, SlideKind.DRAW))}
    turning["calls_slide"] = Stop(stop.lap, Slide(0, SlideKind.CALLS))
    return content | turning | {"clocks": screen.clocks(), "calls": screen.calls, "links": False}


@needs_a_server
@live_page("tournament/pages/public/overlay.html", language_of=_stream_language)
def overlay(request: HttpRequest, tournament: Tournament, number: int) -> dict[str, Any]:
    table = get_object_or_404(tournament.tables, number=number)
    return {"number": number, "shown": on_table(tournament, table)}
