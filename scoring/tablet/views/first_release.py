"""The routes by which a page of 0.1.0 scores. They answer with the totals, and have that page load today's."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from rules_engine.errors import Refusal
from rules_engine.narration import narrate
from rules_engine.screen import board as screen
from scoring.models import MAX_CLIENT_ID, MAX_LINE
from scoring.sheets.selectors.sheets import SheetReading, read_sheet
from scoring.sheets.services import log, sheets
from scoring.tablet.views.copies import facts_of
from scoring.tablet.views.guards import Visit, sheet_page
from scoring.tablet.views.messages import unreadable
from scoring.tablet.views.sync import maker_of_tap, problem_in_words
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.core.views.actions import posted_figure


@sheet_page
@require_safe
@ensure_csrf_cookie
def board(request: HttpRequest, visit: Visit) -> HttpResponse:
    if "HX-Request" in request.headers:  # its taps are in the browser's storage, where today's page finds them
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={"HX-Refresh": "true"})
    reading = read_sheet(visit.sheet)
    sheets.note_contact(reading, visit.device, visit.scorer)
    if request.GET.get("rev") == _revision(reading):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _totals(reading)


@sheet_page
@require_POST
def take_tap(request: HttpRequest, visit: Visit) -> HttpResponse:
    tap_id, line = request.POST.get("id", ""), request.POST.get("line", "")
    if not (0 < len(tap_id) <= MAX_CLIENT_ID and tap_id.isprintable()):
        raise Problem("bad_request", unreadable().message)
    tap = log.Tap(tap_id, [line], after=request.POST.get("after"), device=visit.device, is_shorthand=True)
    try:
        reading = log.enter(visit.sheet, tap, maker_of_tap(request, visit, posted_figure(request, "waited")))
    except Refusal as refusal:
        reading = read_sheet(visit.sheet)
        facts = facts_of(reading, visit.scorer, visit.device)
        refused = screen.objection_in_words(facts, reading.state, refusal, reading.words)
        return JsonResponse(refused, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    except WouldVoidPlay as error:
        return JsonResponse(problem_in_words(error), status=error.status)
    response = _totals(reading)
    response["X-Tap-Taken"] = "1"  # a wifi's login page also answers 200
    return response


@sheet_page
@require_POST
def take_over(request: HttpRequest, visit: Visit) -> HttpResponse:
    sheets.take_over(visit.sheet, visit.device, visit.scorer)
    return _totals(read_sheet(visit.sheet))


@sheet_page
@require_safe
def preview(request: HttpRequest, visit: Visit) -> HttpResponse:
    reading, line = read_sheet(visit.sheet), request.GET.get("line", "")[:MAX_LINE]
    found = screen.preview(facts_of(reading, visit.scorer, visit.device), reading.state, line, reading.words)
    return render(request, "scoring/tablet/first_release/preview.html", found)


def _revision(reading: SheetReading) -> str:
    return f"{reading.ledger.length}-{reading.terms}"


def _totals(reading: SheetReading) -> HttpResponse:
    state, words = reading.state, reading.words
    context = {
        "reading": reading,
        "revision": _revision(reading),
        "halves": [(side, name, state.score[side.place]) for side, name in words.names.items()],
        "standing": words.standing(state),
        "latest": narrate(state, words, screen.ENTRIES_SHOWN)[::-1],
    }
    return HttpResponse(render_to_string("scoring/tablet/first_release/totals.html", context))
