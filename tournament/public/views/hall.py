"""The hall's screen."""

from typing import Any

from django.http import HttpRequest

from tournament.core.languages import offered_language, switched_language
from tournament.core.selectors.paging import whole_number
from tournament.models import Tournament
from tournament.public.selectors.hall import Hall
from tournament.public.views.live import live_page

SECONDS_A_SLIDE = 12


def _audience_language(request: HttpRequest, tournament: Tournament) -> str:
    """A television's browser says nothing about the people who read it."""
    return switched_language(request) or offered_language(tournament.language) or request.LANGUAGE_CODE


@live_page("tournament/public/hall.html", language_of=_audience_language)
def hall(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    screen = Hall(tournament)
    slides = screen.slides()
    asked = whole_number(request.GET.get("slide")) or 0
    place = asked if asked < len(slides) else 0
    return screen.content(slides[place]) | {
        "slide": slides[place],
        "asked": asked,
        "following": (place + 1) % len(slides),
        "seconds": SECONDS_A_SLIDE,
        "links": False,
    }
