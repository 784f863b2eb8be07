"""Takes a result by one tap, takes it back, and adds its points."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from rules_engine.sides import Score
from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.services import paper_results
from scoring.sheets.services.seats import as_seated
from tournament.accounts.selectors import Scorer
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.core.views.actions import consent_given, numbers_in, posted_number, voiding_preview
from tournament.core.words.games import refusal_message
from tournament.matches.selectors.matches import listed_matches
from tournament.models import Match, Tournament
from tournament.qualifiers.views.notices import warn_of_qualifiers
from tournament.stages.views.warnings import warn_of_differences


@organizer_page
@require_POST
def tap_result(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(listed_matches(tournament), pk=match_id)
    back = _way_back(request, tournament)
    if error := enter_posted(request, match, f"-{match_id}"):
        messages.error(request, error)
        return redirect(back)
    return redirect(after_a_tap(back, match))


@organizer_page
@require_POST
def undo_result(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(listed_matches(tournament), pk=match_id)
    back, position = _way_back(request, tournament), posted_number(request, "position")
    try:
        with as_seated(match, request.POST.get("seating")):
            paper_results.undo_result(match, position, _scorer(request), consent_given(request))
    except WouldVoidPlay as refused:
        return voiding_preview(request, refused, back)
    except Problem as problem:
        messages.error(request, problem.message)
    else:
        messages.success(request, _("Undone: %(match)s") % {"match": read_match(match).summary})
        warn_of_differences(request, tournament)
        warn_of_qualifiers(request, tournament)
    return redirect(back)


def enter_posted(request: HttpRequest, match: Match, suffix: str = "", *, again: bool = False) -> str:
    """Enters what was typed or tapped, and returns why it was refused, if it was.

    Only a result that is given `again` can raise `WouldVoidPlay`.
    """
    typed, tapped = (request.POST.get(f"{name}{suffix}", "").strip() for name in ("result", "tap"))
    if typed and tapped:
        return _("You typed a result and pressed another button, so nothing was saved. Send it, or empty its box.")
    scorer, position = _scorer(request), posted_number(request, f"position{suffix}")
    try:
        with as_seated(match, request.POST.get(f"seating{suffix}")):
            if again and "points" in request.POST:
                paper_results.add_points(match, _posted_points(request), position, scorer)
            else:
                consent = consent_given(request)
                paper_results.enter_result(match, typed or tapped, position, scorer, again=again, consent=consent)
    except WouldVoidPlay:
        raise
    except Refusal as refusal:
        return refusal_message(refusal, read_match(match).names)
    except Problem as problem:
        return problem.message
    return ""


def after_a_tap(address: str, match: Match) -> str:
    """Returns the address at which a page offers to undo the result that the match has just been given."""
    saved = urlencode({"saved": match.pk, "at": read_match(match).ledger.length})
    return f"{address}{'&' if '?' in address else '?'}{saved}"


def this_page(request: HttpRequest) -> str:
    """Returns the page's address without what `after_a_tap` adds."""
    query = urlencode({name: value for name, value in request.GET.items() if name not in ("saved", "at")})
    return f"{request.path}?{query}" if query else request.path


def just_saved(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Returns the context of `saved.html`. It offers nothing once the result is no longer the one that was tapped."""
    saved = numbers_in(request.GET.getlist("saved"), 18)
    match = listed_matches(tournament).filter(pk__in=saved).first() if saved else None
    reading = read_match(match) if match else None
    if not (reading and request.GET.get("at") == str(reading.ledger.length) and paper_results.can_be_undone(reading)):
        return {"here": this_page(request)}
    return {"here": this_page(request), "saved": reading, "lacks_points": paper_results.games_without_points(reading)}


def _posted_points(request: HttpRequest) -> list[Score]:
    """Returns each game's two boxes, or nothing if any box does not hold a number."""
    boxes = [text.strip() for text in request.POST.getlist("points")]
    points = numbers_in(boxes, 3)
    return list(zip(points[::2], points[1::2], strict=False)) if len(points) == len(boxes) else []


def _scorer(request: HttpRequest) -> Scorer:
    return Scorer(actor(request), is_organizer=True)


def _way_back(request: HttpRequest, tournament: Tournament) -> str:
    desk, asked = reverse("desk", args=[tournament.slug]), request.POST.get("next", "")
    return asked if asked.startswith(desk) and asked.isprintable() else desk
