"""The judge's tablet: its page, its board, and the taps that its outbox sends."""

from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from rules_engine.errors import Refusal
from rules_engine.match import expand
from rules_engine.narration import narrate
from rules_engine.tablet import after_tap, board_of, form_values_of, preview_of
from scoring.models import MAX_CLIENT_ID, MAX_LINE
from scoring.rules.views import rules_url
from scoring.sheets.selectors.sheets import SheetReading, read_sheet
from scoring.sheets.services import log, sheets
from scoring.tablet.selectors import next_match, table_switches
from scoring.tablet.views.guards import Visit, sheet_page
from tournament.accounts.selectors import Scorer, earlier_scorer
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.core.views.actions import posted_figure
from tournament.core.words.games import refusal_message

ENTRIES_SHOWN = 3
LOCKING = ("walkover", "superseded", "held")  # the announcements under which nothing can be entered


@sheet_page
@require_safe
@ensure_csrf_cookie
def tablet(request: HttpRequest, visit: Visit) -> HttpResponse:
    reading = read_sheet(visit.sheet)
    sheets.note_contact(reading, visit.device, visit.scorer)
    context = _board_context(reading, visit) | {"title": " – ".join(reading.names.values())}
    context |= form_values_of(reading.state, reading.words)
    return render(request, "scoring/tablet/page.html", context)


@sheet_page
@require_safe
@ensure_csrf_cookie
def board(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Polled: it tells the desk that the tablet is there, and the tablet what others have done."""
    reading = read_sheet(visit.sheet)
    sheets.note_contact(reading, visit.device, visit.scorer)
    if request.GET.get("rev") == _revision(reading, visit):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _board(reading, visit)


@sheet_page
@require_POST
def take_tap(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Answers with the new board, or with a refusal as JSON for the outbox to keep beside the tap."""
    tap_id, line = request.POST.get("id", ""), request.POST.get("line", "")
    if not (0 < len(tap_id) <= MAX_CLIENT_ID and tap_id.isprintable()):
        raise Problem("bad_request", _("What was sent is too large or cannot be read. Go back and try again."))
    tap = log.Tap(tap_id, [line], after=request.POST.get("after"), device=visit.device, is_shorthand=True)
    try:
        reading = log.enter(visit.sheet, tap, _maker_of_tap(request, visit))
    except Refusal as refusal:
        return JsonResponse(_refused(read_sheet(visit.sheet), refusal), status=HTTPStatus.UNPROCESSABLE_ENTITY)
    except WouldVoidPlay as error:
        advice = _("Only the organizer can do that, under “Correct entries”.")
        return JsonResponse({"code": error.code, "message": f"{error.message} {advice}"}, status=error.status)
    response = _board(reading, visit)
    response["X-Tap-Taken"] = "1"  # a wifi's login page also answers 200
    return response


@sheet_page
@require_POST
def take_over(request: HttpRequest, visit: Visit) -> HttpResponse:
    sheets.take_over(visit.sheet, visit.device, visit.scorer)
    visit.sheet.refresh_from_db(fields=log.HOLDER_FIELDS)
    return _board(read_sheet(visit.sheet), visit)


@sheet_page
@require_safe
def preview(request: HttpRequest, visit: Visit) -> HttpResponse:
    """What a line would do, before it is confirmed."""
    reading, line = read_sheet(visit.sheet), request.GET.get("line", "")[:MAX_LINE]
    try:
        context: dict[str, Any] = {"preview": preview_of(reading.state, line, reading.words)}
    except Refusal as refusal:
        context = {"refused": _refused(reading, refusal)}
    return render(request, "scoring/tablet/preview.html", context)


def _maker_of_tap(request: HttpRequest, visit: Visit) -> Scorer:
    """Who signs a tap.

    A tablet may change hands while taps wait on it. They give their age, as its clock may be set to anything.
    """
    tournament, waited = visit.sheet.tournament, posted_figure(request, "waited")
    earlier = earlier_scorer(tournament, request.session, waited / 1000) if tournament and waited else None
    if earlier is None:
        return visit.scorer
    return replace(visit.scorer, name=earlier.name, is_player=earlier.is_player or visit.scorer.is_player)


def _refused(reading: SheetReading, refusal: Refusal) -> dict[str, Any]:
    state = reading.state
    reply = {
        "code": refusal.code,
        "message": refusal_message(refusal, reading.names),
        "rule": rules_url(state.rules, refusal.rule),
    }
    if refusal.remedy and (after := after_tap(state, refusal.remedy)):
        lines = narrate(after, reading.words, len(expand(state, refusal.remedy)))
        scoring = [line for line in lines if line.points] or lines
        return {**reply, "fix": {"line": refusal.remedy, "label": " · ".join(map(str, scoring))}}
    return reply


def _board(reading: SheetReading, visit: Visit) -> HttpResponse:
    return HttpResponse(render_to_string("scoring/tablet/board.html", _board_context(reading, visit)))


def _revision(reading: SheetReading, visit: Visit) -> str:
    """Changes with anything that the board shows. Other matches matter only once this one is over."""
    summary, sheet = reading.summary, reading.sheet
    outline = (
        sheet.tournament.outline_revision if sheet.tournament and (reading.state.is_over or not sheet.length) else 0
    )
    standing = f"{summary.state}{summary.table}" if summary else ""
    return f"{reading.ledger.length}-{reading.is_held_by_another(visit.device):d}-{outline}-{standing}"


def _board_context(reading: SheetReading, visit: Visit) -> dict[str, Any]:
    state, words, summary, sheet = reading.state, reading.words, reading.summary, reading.sheet
    tournament = sheet.tournament
    table = summary.table if summary else None
    is_done = bool(summary and summary.is_done)
    board = board_of(state, words)
    latest = narrate(state, words, ENTRIES_SHOWN)[::-1]
    notices = latest[0].notices if latest else []
    last_move = state.last_move()
    closed = last_move.effect.closed_game if last_move else None
    announcement = _announcement(reading, visit, has_closed_a_game=closed is not None)
    agreement = _("Rules agreed: see or change them") if sheet.agreed_at else _("Agree the rules")
    is_confirmed = visit.scorer.is_player and is_done
    return {
        "tournament": tournament,
        "sheet": sheet,
        "summary": summary,
        "state": state,
        "ledger": reading.ledger,
        "names": words.names,
        "vocabulary": words.vocabulary,
        "revision": _revision(reading, visit),
        "board": board,
        "game_name": _("Ended") if state.is_over else words.numbered_game(sum(state.games) + 1),
        "latest": latest,
        "notices": notices,
        "prompt": board.prompt if board.is_new_hand or not notices else "",
        "game_won": words.game_won(closed) if closed else "",
        "match_won": words.match_won(state) if state.is_over else "",
        "announcement": announcement and f"scoring/tablet/announcements/{announcement}.html",
        "is_locked": is_confirmed or announcement in LOCKING,
        "is_confirmed": is_confirmed,
        "agreement": agreement if not reading.ledger.length and sheets.can_agree(sheet) else "",
        "back": reverse("judge_matches", args=[tournament.slug]) if tournament else reverse("friendly"),
        "agreed": words.questions_and_answers(sheet.agreed_options),
        "rules_url": rules_url(state.rules),
        "switches": table_switches(tournament, visit.scorer, table) if tournament else (),
        "next": next_match(tournament, visit.scorer, table) if tournament and is_done else None,
    }


def _announcement(reading: SheetReading, visit: Visit, *, has_closed_a_game: bool) -> str:
    """Which one covers the board, if any does."""
    state, summary = reading.state, reading.summary
    applies = {
        "walkover": summary and summary.is_done and not state.is_over,
        "superseded": reading.is_superseded,
        "held": reading.is_held_by_another(visit.device),
        "match_won": state.is_over,
        "suspended": state.suspended,
        "game_won": has_closed_a_game,
    }
    return next((name for name, does in applies.items() if does), "")
