"""Runs a service for a page, and turns what it refuses into something that the organizer can act on."""

from collections.abc import Callable, Mapping, Sequence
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
from tournament.core.staleness import Confirmed, fingerprint, is_confirmed
from tournament.core.views.failures import FORM_ID, posted_fields
from tournament.core.words.games import game_words
from tournament.models import Tournament

ORGANIZER_LAYOUT = "tournament/core/organizer.html"
TO_THE_FORM = ""  # in place of the address that Cancel leads to: see `check_not_declined`


@dataclass(frozen=True, slots=True)
class Question:
    """Holds what is asked before a step that destroys something.

    An answer counts only while the question stays the same.
    """

    title: str
    consequence: str
    items: Sequence[str] = ()
    about: object = None  # plain values that the answer also rests on, and the words do not show
    yes: str = ""  # the button's words, if not the usual ones

    @property
    def fingerprint(self) -> str:
        return fingerprint(str(self.title), str(self.consequence), [str(item) for item in self.items], self.about)


def confirmed_in(request: HttpRequest) -> Confirmed:
    """Returns what the sender has agreed to. A script is shown no question, so its yes is to any."""
    return request.POST.getlist("confirmed") if FORM_ID in request.POST else "confirmed" in request.POST


def is_answered(request: HttpRequest, question: Question) -> bool:
    return is_confirmed(confirmed_in(request), question.fingerprint)


def unanswered(request: HttpRequest, question: Question | None, back: str) -> HttpResponse | None:
    """Returns the page that asks the question, unless it has been answered as it now stands."""
    if question is None or is_answered(request, question):
        return None
    return _confirmation(request, question, back, [question.fingerprint])


def answer_button(
    request: HttpRequest, action: Callable[[], object], back: str, *, done: str = "", ask: Question | None = None
) -> HttpResponse:
    """Handles a button: does its action, or asks first, or says why not. `back` is where the organizer was."""
    if asking := unanswered(request, ask, back):
        return asking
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
    """Returns whether a form was valid and the service took it. Otherwise the form holds the error and the input."""
    check_not_stale(form)
    if not form.is_valid():
        return False
    try:
        check_not_declined(form.data)
        action()
    except WouldChangeOutcome:
        raise  # a question, for `outcome_preview`
    except Problem as problem:
        form.add_error(None, problem.message)
    except Refusal as refusal:
        form.add_error(None, game_words(refusal.game).refusal_on_a_form(refusal))
    return not form.errors


def doubted(request: HttpRequest, form: BaseForm, doubt: Callable[[], Question | None]) -> HttpResponse | None:
    """Returns the page that asks, if a valid form raises a doubt that is not yet answered. A script is not asked."""
    if FORM_ID in request.POST and submitted(form, lambda: None):
        return unanswered(request, doubt(), TO_THE_FORM)
    return None


def check_not_declined(sent: Mapping[str, Any]) -> None:
    """Refuses a form that a question's Cancel has sent, so that it comes back with all that was typed.

    A view that asks with `TO_THE_FORM` must call it, or `submitted`, before it writes: that form has the yes in it too.
    """
    if "declined" in sent:
        raise Problem("declined", _("Cancelled, so nothing was saved. What you typed is still here."))


def consent_given(request: HttpRequest) -> Consent:
    by_id = [] if FORM_ID in request.POST else numbers_in(request.POST.getlist("void"))
    return Consent(request.user.get_username(), by_id, request.POST.getlist("confirmed"))


def voiding_preview(request: HttpRequest, error: WouldVoidPlay, back: str) -> HttpResponse:
    question = Question(
        _("Void these matches?"),
        _("Their play will no longer count, and their score sheets stay on record. No other result changes."),
        list(error.matches.values()),
    )
    return _confirmation(request, question, back, error.fingerprints)


def outcome_preview(
    request: HttpRequest, error: WouldChangeOutcome, consequence: str = "", back: str = TO_THE_FORM
) -> HttpResponse:
    consequence = consequence or _("No result changes, but with these settings the places do:")
    question = Question(_("Change what has been decided?"), consequence, error.changes)
    return _confirmation(request, question, back, [error.fingerprint])


def form_page(request: HttpRequest, tournament: Tournament, form: BaseForm, **context: Any) -> HttpResponse:
    return render(
        request, "form_page.html", {"layout": ORGANIZER_LAYOUT, "tournament": tournament, "form": form, **context}
    )


def bound_data(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def numbers_in(texts: list[str], digits: int = 9) -> list[int]:
    return [int(text) for text in texts if text.isascii() and text.isdigit() and len(text) <= digits]


def posted_number(request: HttpRequest, name: str, digits: int = 9) -> int | None:
    return next(iter(numbers_in(request.POST.getlist(name), digits)), None)


def _confirmation(request: HttpRequest, question: Question, back: str, fingerprints: list[str]) -> HttpResponse:
    """Returns the page that sends the same form again, with the fingerprints of what it shows."""
    added = [("asked", str(question.title)), *(("confirmed", each) for each in fingerprints)]
    sent = [field for field in posted_fields(request) if field not in added and field[0] != "declined"]
    context = {
        "title": question.title,
        "consequence": question.consequence,
        "items": question.items,
        "back": back,
        "resend": sent + added,
        "submit": question.yes or _("Yes, go ahead"),
    }
    return render(request, "confirm.html", context)
