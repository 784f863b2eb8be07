"""Lists a sheet's entries, and voids, amends or inserts one, or a whole hand, after showing what that would do."""

import uuid
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.acta import entries_in_force
from rules_engine.blanks import blank_with, blanks_of
from rules_engine.board import Blank
from rules_engine.entries import Entry, with_numbers
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.ledger import Action, LaterEntryRefused
from rules_engine.screen.corrections import hand_to_correct, moved_plays, numbered
from scoring.rules.views import rules_url
from scoring.sheets.selectors.corrections import corrections_made
from scoring.sheets.selectors.sheets import SheetReading, acta_of, read_sheet
from scoring.sheets.services import log
from scoring.sheets.words import hold_text
from scoring.tablet.views.guards import Visit, sheet_page
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.core.views.actions import TO_THE_FORM, check_not_declined, consent_given, posted_number, voiding_preview
from tournament.core.views.downloads import download
from tournament.core.words.games import later_entry_message, refusal_message
from tournament.stages.views.warnings import warn_of_differences

TITLES = {
    Action.VOID.value: gettext_lazy("Void an entry"),
    Action.AMEND.value: gettext_lazy("Change an entry"),
    Action.INSERT.value: gettext_lazy("Insert an entry that was missed"),
}
HAND_TITLES = {
    Action.VOID.value: gettext_lazy("Void a whole hand"),
    Action.AMEND.value: gettext_lazy("Change a whole hand"),
    Action.INSERT.value: gettext_lazy("Insert a hand that was missed"),
}


@sheet_page
def sheet_log(request: HttpRequest, visit: Visit) -> HttpResponse:
    reading = read_sheet(visit.sheet)
    rows = list(visit.sheet.log.filter(position__lte=reading.ledger.length))
    entries = [line | {"row": rows[line["target"] - 1]} for line in numbered(reading.ledger, reading.words)]
    context = {"title": _("Correct entries"), "entries": entries[::-1], "changes": corrections_made(reading)}
    if reading.was_taken_by_players and not visit.scorer.is_player:
        context["notice"] = hold_text(reading.sheet, visit.scorer)
    try:
        log.check_writable(reading, visit.scorer)
    except Problem as problem:
        context["closed"] = problem.message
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
    subject = numbered(reading.ledger, reading.words)[reading.ledger.origins.index(target)]
    whole_hand = "hand" in request.GET and bool(subject["hand"])
    context = (_hand_form if whole_hand else _entry_form)(request, reading, action, target)
    lines, drops_spill = context["lines"], request.POST.get("spill") != "keep"
    shown = "|".join([*lines, *([] if drops_spill else ["keep"])])
    confirmed = "confirm" in request.POST and request.POST.get("previewed") == shown and "declined" not in request.POST
    correction = log.Correction(
        uuid.uuid4().hex,
        action,
        target,
        line="" if whole_hand else "".join(lines),
        position=posted_number(request, "position") if confirmed else None,
        whole_hand=whole_hand,
        lines=lines if whole_hand else (),
        drops_spill=drops_spill,
    )
    context |= {
        "takes_a_line": action != Action.VOID,
        "goes_before": action == Action.INSERT,
        "subject": subject,
        "whole_hand": whole_hand,
        "shown": shown,
        "drops_spill": drops_spill,
        "examples": [syntax.example for syntax in GAMES[reading.sheet.game].syntax.values()],
    }
    try:
        if confirmed:
            log.correct(visit.sheet, correction, visit.scorer, consent_given(request))
            messages.success(request, _("Corrected."))
            if visit.scorer.is_organizer and visit.sheet.tournament:
                warn_of_differences(request, visit.sheet.tournament)
            return redirect(back)
        log.check_writable(reading, visit.scorer)
        if request.method == "POST" and not lines and action != Action.VOID:
            raise Problem("malformed", _("Choose what the entry should be."))
        if request.method == "POST" or action == Action.VOID:
            context |= moved_plays(reading.ledger, correction.as_tap, reading.words)
            rows = log.rows_correcting(reading, correction)
            after = reading.ledger.following((*row, correction.id) for row in rows).state
            context |= {"after": reading.words.standing(after), "changes_winner": after.winner != reading.state.winner}
        check_not_declined(request.POST)  # last, so that the page comes back with its preview
    except WouldVoidPlay as error:
        if visit.scorer.is_organizer:
            return voiding_preview(request, error, TO_THE_FORM)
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
            "offers_hand": bool(subject["hand"]) and not whole_hand,
        }
    return render(request, "scoring/tablet/correct.html", _about(reading, visit) | context)


def _entry_form(request: HttpRequest, reading: SheetReading, action: str, target: int) -> dict[str, Any]:
    entry = entries_in_force(reading.state)[reading.ledger.origins.index(target)]
    blanks = blanks_of(reading.state.rules, reading.words)
    found = blank_with(entry, blanks) if action == Action.AMEND else None
    blank, filled = (blanks[found[0]], request.POST.getlist("filled") or found[1]) if found else (None, [])
    line = _line_given(request, entry, blank, reading.sheet.game)
    return {
        "title": TITLES[action],
        "lines": [line] if line else [],
        "choices": [each for each in blanks if "{}" not in each.line],
        "boxes": list(zip([*blank.figures, blank.text], filled, strict=False)) if blank else [],
    }


def _hand_form(request: HttpRequest, reading: SheetReading, action: str, target: int) -> dict[str, Any]:
    """Returns the form for a hand.

    Its lines are those written as in the acta, or else the one that its choices make.
    """
    hand = hand_to_correct(reading.ledger, action, target, reading.words)
    form, answers = hand["form"], request.POST.getlist("answer")
    is_answered = len(answers) == len(form.choices)
    written = [line.strip() for line in request.POST.get("lines", "").splitlines() if line.strip()]
    return {
        "title": HAND_TITLES[action],
        "lines": written or ([form.line.format(*answers)] if is_answered and all(answers) else []),
        "plays": hand["plays"],
        "questions": list(
            zip(form.choices, answers if is_answered else [each.chosen for each in form.choices], strict=True)
        ),
    }


def _about(reading: SheetReading, visit: Visit) -> dict[str, Any]:
    return {
        "tournament": reading.sheet.tournament,
        "reading": reading,
        "now": reading.words.standing(reading.state),
        "is_organizer": visit.scorer.is_organizer,
    }


def _line_given(request: HttpRequest, subject: Entry, blank: Blank | None, game: str) -> str:
    """Returns the line that was picked, or else written as in the acta, or else the entry with the numbers in its
    boxes.
    """
    if line := request.POST.get("picked") or request.POST.get("line", "").strip():
        return with_numbers(subject, line, GAMES[game].syntax) or line
    filled = request.POST.getlist("filled")
    return blank.line.format(*filled).strip() if blank and len(filled) == blank.line.count("{}") else ""
