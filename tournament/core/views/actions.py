"""Runs a service for a page, and turns what it refuses into something that the organizer can act on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules_engine.errors import Refusal
from tournament.core.consent import Consent
from tournament.core.errors import Problem, WouldChangeOutcome, WouldVoidPlay
from tournament.core.forms.staleness import check_not_stale
from tournament.core.views.failures import FORM_ID, posted_fields
from tournament.core.words.games import game_words
from tournament.models import Tournament

ORGANIZER_LAYOUT = "tournament/core/organizer.html"


@dataclass(frozen=True, slots=True)
class Question:
    """Asked before a step that destroys something."""

    title: str
    consequence: str


def answer_button(
    request: HttpRequest, action: Callable[[], object], back: str, *, done: str = "", ask: Question | None = None
) -> HttpResponse:
    """For a button: does it, or asks first, or says why not. `back` is where the organizer was."""
    if ask and "confirmed" not in request.POST:
        return confirmation(request, ask, back, [("confirmed", "1")])
    try:
        action()
    except WouldVoidPlay as error:
        return voiding_preview(request, error, back)
    except Problem as problem:
        messages.error(request, problem.message)
    else:
        if done:
            messages.success(request, done)
    return redirect(back)


def submitted(form: BaseForm, action: Callable[[], object]) -> bool:
    """For a form: true if it was valid and the service took it. Otherwise the form holds the error and the input."""
    check_not_stale(form)
    if not form.is_valid():
        return False
    try:
        action()
    except WouldChangeOutcome:
        raise  # a question, for `outcome_preview`
    except Problem as problem:
        form.add_error(None, problem.message)
    except Refusal as refusal:
        form.add_error(None, game_words(refusal.game).refusal_on_a_form(refusal))
    return not form.errors


def doubted(request: HttpRequest, form: BaseForm, doubt: Callable[[], Question | None]) -> HttpResponse | None:
    """The page that asks, if a valid form raises a doubt that is not yet answered. A script is not asked."""
    if (
        FORM_ID in request.POST
        and "confirmed" not in request.POST
        and submitted(form, lambda: None)
        and (question := doubt())
    ):
        return confirmation(request, question, request.get_full_path(), [("confirmed", "1")])
    return None


def consent_given(request: HttpRequest) -> Consent:
    return Consent(request.user.get_username(), figures_in(request.POST.getlist("void")))


def voiding_preview(request: HttpRequest, error: WouldVoidPlay, back: str) -> HttpResponse:
    question = Question(
        _("Void these matches?"),
        _("Their play will no longer count, and their score sheets stay on record. No other result changes."),
    )
    return confirmation(
        request, question, back, [("void", str(pk)) for pk in error.matches], list(error.matches.values())
    )


def outcome_preview(request: HttpRequest, error: WouldChangeOutcome) -> HttpResponse:
    question = Question(
        _("Change what has been decided?"), _("No result changes, but with these settings the places do:")
    )
    return confirmation(request, question, request.path, [("confirmed", "1")], error.changes)


def form_page(request: HttpRequest, tournament: Tournament, form: BaseForm, **context: Any) -> HttpResponse:
    return render(
        request, "form_page.html", {"layout": ORGANIZER_LAYOUT, "tournament": tournament, "form": form, **context}
    )


def bound_data(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def figures_in(texts: list[str], digits: int = 9) -> list[int]:
    return [int(text) for text in texts if text.isascii() and text.isdigit() and len(text) <= digits]


def posted_figure(request: HttpRequest, name: str, digits: int = 9) -> int | None:
    return next(iter(figures_in(request.POST.getlist(name), digits)), None)


def confirmation(
    request: HttpRequest, question: Question, back: str, added: list[tuple[str, str]], items: list[str] | None = None
) -> HttpResponse:
    context = {"title": question.title, "consequence": question.consequence, "items": items, "back": back}
    return render(
        request, "confirm.html", {**context, "resend": posted_fields(request) + added, "submit": _("Yes, go ahead")}
    )
