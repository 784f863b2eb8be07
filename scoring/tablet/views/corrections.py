"""A sheet's entries, and voiding, amending or inserting one after seeing what it would do."""

import uuid
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.blanks import blank_with, blanks_of
from rules_engine.board import Blank
from rules_engine.entries import Entry, with_figures
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.ledger import Action, LaterEntryRefused
from rules_engine.narration import narrate
from scoring.rules.views import rules_url
from scoring.sheets.selectors.corrections import corrections_made
from scoring.sheets.selectors.sheets import SheetReading, acta_of, read_sheet
from scoring.sheets.services import log
from scoring.tablet.views.guards import Visit, sheet_page
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.core.views.actions import consent_given, posted_figure, voiding_preview
from tournament.core.views.downloads import download
from tournament.core.words.games import later_entry_message, refusal_message
from tournament.stages.views.warnings import warn_of_differences

TITLES = {
    Action.VOID.value: gettext_lazy("Void an entry"),
    Action.AMEND.value: gettext_lazy("Change an entry"),
    Action.INSERT.value: gettext_lazy("Insert an entry that was missed"),
}


@sheet_page
def sheet_log(request: HttpRequest, visit: Visit) -> HttpResponse:
    reading = read_sheet(visit.sheet)
    rows = list(visit.sheet.log.filter(position__lte=reading.ledger.length))
    entries = zip(
        narrate(reading.state, reading.words), (rows[position - 1] for position in reading.ledger.origins), strict=True
    )
    context = {"title": _("Correct entries"), "entries": list(entries)[::-1], "changes": corrections_made(reading)}
    return render(request, "scoring/tablet/log.html", _about(reading, visit) | context)


@sheet_page
def sheet_acta(request: HttpRequest, visit: Visit) -> HttpResponse:
    return download(acta_of(read_sheet(visit.sheet)), "acta.txt", "text/plain; charset=utf-8")


@sheet_page
def correct(request: HttpRequest, visit: Visit, target: int, action: str) -> HttpResponse:
    reading, back = read_sheet(visit.sheet), reverse("sheet_log", args=[visit.sheet.key])
    if action not in TITLES:
        raise Http404
    if target not in reading.ledger.origins:
        messages.warning(request, _("That entry is no longer in force."))
        return redirect(back)
    subject = narrate(reading.state, reading.words)[reading.ledger.origins.index(target)]
    blanks = blanks_of(reading.sheet.game, reading.words)
    found = blank_with(subject.entry, blanks) if action == Action.AMEND else None
    blank, filled = (blanks[found[0]], request.POST.getlist("filled") or found[1]) if found else (None, [])
    line = _line_given(request, subject.entry, blank, reading.sheet.game)
    confirmed = "confirm" in request.POST and request.POST.get("previewed") == line
    position = posted_figure(request, "position") if confirmed else None
    correction = log.Correction(uuid.uuid4().hex, action, target, line, position)
    context = {
        "title": TITLES[action],
        "takes_a_line": action != Action.VOID,
        "goes_before": action == Action.INSERT,
        "subject": subject,
        "line": line,
        "choices": [each for each in blanks if "{}" not in each.line],
        "boxes": list(zip([*blank.figures, blank.text], filled, strict=False)) if blank else [],
        "examples": [syntax.example for syntax in GAMES[reading.sheet.game].syntax.values()],
    }
    try:
        if confirmed:
            log.correct(visit.sheet, correction, visit.scorer, consent_given(request))
            messages.success(request, _("Corrected."))
            if visit.scorer.is_organizer and visit.sheet.tournament:
                warn_of_differences(request, visit.sheet.tournament)
            return redirect(back)
        if request.method == "POST" and not line and action != Action.VOID:
            raise Problem("malformed", _("Choose what the entry should be."))
        if request.method == "POST" or action == Action.VOID:
            after = reading.ledger.after(*log.row_of(reading.ledger, correction), correction.id).state
            context |= {"after": reading.words.standing(after), "changes_winner": after.winner != reading.state.winner}
    except WouldVoidPlay as error:
        if visit.scorer.is_organizer:
            return voiding_preview(request, error, back)
        context["error"] = " ".join([error.message, _("Only the organizer can do that, under “Correct entries”.")])
    except Problem as problem:
        context["error"] = problem.message
    except Refusal as refusal:
        context |= {
            "error": refusal_message(refusal, reading.names),
            "rule": rules_url(reading.state.rules, refusal.rule),
        }
    except LaterEntryRefused as error:
        context |= {
            "error": later_entry_message(error, reading.names),
            "rule": rules_url(reading.state.rules, error.refusal.rule),
        }
    return render(request, "scoring/tablet/correct.html", _about(reading, visit) | context)


def _about(reading: SheetReading, visit: Visit) -> dict[str, Any]:
    return {
        "tournament": reading.sheet.tournament,
        "reading": reading,
        "now": reading.words.standing(reading.state),
        "is_organizer": visit.scorer.is_organizer,
    }


def _line_given(request: HttpRequest, subject: Entry, blank: Blank | None, game: str) -> str:
    """What was picked, or else written as in the acta, or else the entry with the figures in its boxes."""
    if line := request.POST.get("picked") or request.POST.get("line", "").strip():
        return with_figures(subject, line, GAMES[game].syntax) or line
    filled = request.POST.getlist("filled")
    return blank.line.format(*filled).strip() if blank and len(filled) == blank.line.count("{}") else ""
