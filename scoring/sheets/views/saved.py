"""Carries a result that was just tapped to the next page, which offers to undo it."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.services import paper_results
from tournament.core.views.actions import numbers_in
from tournament.matches.selectors.matches import listed_matches
from tournament.models import Match, Tournament


def after_a_tap(address: str, match: Match) -> str:
    """Returns the address at which a page offers to undo the result that the match has just been given."""
    saved = urlencode({"saved": match.pk, "at": read_match(match).ledger.length})
    return f"{address}{'&' if '?' in address else '?'}{saved}"


def this_page(request: HttpRequest) -> str:
    """Returns the page's address without what `after_a_tap` adds."""
    query = urlencode({name: value for name, value in request.GET.items() if name not in ("saved", "at")})
    return f"{request.path}?{query}" if query else request.path


def just_saved(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Returns the context of `#saved`. It offers nothing once the result is no longer the one that was tapped."""
    saved = numbers_in(request.GET.getlist("saved"), 18)
    match = listed_matches(tournament).filter(pk__in=saved).first() if saved else None
    reading = read_match(match) if match else None
    context: dict[str, Any] = {"here": this_page(request)}
    if not (reading and request.GET.get("at") == str(reading.ledger.length)):
        return context
    if late := paper_results.late_side(reading.state):
        lost = {"pair": reading.names[late], "game": reading.words.numbered_game(len(reading.state.results))}
        return context | {"saved": reading, "penalty": _("%(pair)s loses %(game)s") % lost}
    if paper_results.can_be_undone(reading):
        return context | {"saved": reading, "lacks_points": paper_results.games_without_points(reading)}
    return context
