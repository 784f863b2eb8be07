"""Serves an acta as a file, and the page that takes one and shows what it would do to its match's sheet."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules_engine.packing import pack_acta
from scoring.actas.forms import ActaForm
from scoring.actas.selectors import Comparison, compare, open_to_an_acta, replayed
from scoring.actas.services import upload_acta
from scoring.actas.words import account_of
from scoring.sheets.selectors.sheets import acta_of, read_match
from scoring.sheets.services.seats import as_seated
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.core.views.actions import TO_THE_FORM, check_not_declined, consent_given, posted_number, voiding_preview
from tournament.core.views.downloads import download
from tournament.matches.selectors.matches import listed_matches, summary_of
from tournament.models import Match, Tournament
from tournament.stages.views.warnings import warn_of_differences

MAX_LINKED_CODE = 4000  # proxies refuse much longer addresses


@organizer_page
def upload(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=match_id)
    form = _form(request)
    context: dict[str, Any] = {"tournament": tournament, "title": _("Upload an acta"), "form": form}
    if not form.is_bound:
        context["closed"] = _why_closed(match)
    elif form.is_valid() and form.addressed_to not in (None, match.pk):
        form.add_error(None, _("That address is another match's, so nothing was entered. Its acta is now in the box."))
        context["elsewhere"] = _own_page(tournament, form)
    elif form.is_valid():
        if request.method == "POST" and (answer := _enter(request, match, form)):
            return answer
        context |= _preview(match, form)
    # The forms name the seating that the preview was drawn from.
    context.setdefault("summary", summary_of(match))
    return render(request, "scoring/actas/upload.html", context)


def _form(request: HttpRequest) -> ActaForm:
    if request.method == "POST":
        return ActaForm(request.POST, request.FILES)
    if "packed" in request.GET:
        return ActaForm({"text": f"{request.path}?packed={request.GET['packed']}"})
    form = ActaForm()
    form.fields["text"].widget.attrs["autofocus"] = True  # a scanner types wherever the cursor is
    return form


def _enter(request: HttpRequest, match: Match, form: ActaForm) -> HttpResponse | None:
    """Enters the acta. It returns None if that was refused, and then the form says why."""
    replacing, consent = posted_number(request, "replacing"), consent_given(request)
    try:
        check_not_declined(request.POST)
        with as_seated(match, request.POST.get("seating")):
            comparison = upload_acta(match, form.acta, actor(request), replacing=replacing, consent=consent)
    except WouldVoidPlay as refused:
        posted = request.POST.copy()
        posted["text"] = form.sendable  # the page that asks sends fields again, but cannot send a file
        request.POST = posted  # type: ignore[assignment]
        return voiding_preview(request, refused, TO_THE_FORM)
    except Problem as problem:
        form.add_error(None, problem.message)
        return None
    messages.success(request, _what_was_done(comparison))
    if comparison.strangers:
        messages.warning(request, _doubt(comparison))
    if comparison.reading.state.is_over and not comparison.is_same:
        warn_of_differences(request, match.tournament)
    return redirect("print_acta", match.tournament.slug, match.pk)


def _preview(match: Match, form: ActaForm) -> dict[str, Any]:
    try:
        comparison = compare(match, replayed(form.acta))
    except Problem as problem:
        if not form.errors:
            form.add_error(None, problem.message)
        return {}
    reading = comparison.reading
    return {
        "summary": reading.summary,
        "comparison": comparison,
        "doubt": _doubt(comparison),
        "on_the_sheet": account_of(reading.state, reading.words, len(comparison.only_on_the_sheet)),
        "in_the_acta": account_of(comparison.acta.state, reading.words, len(comparison.only_in_the_acta)),
    }


def _why_closed(match: Match) -> str:
    try:
        open_to_an_acta(match)
    except Problem as problem:
        return problem.message
    return ""


def _own_page(tournament: Tournament, form: ActaForm) -> str:
    """Returns the upload page of the match that the QR code names, if it is one of this tournament's."""
    if not (form.addressed_to and listed_matches(tournament).filter(pk=form.addressed_to).exists()):
        return ""
    return _address_with(reverse("upload_acta", args=[tournament.slug, form.addressed_to]), form.acta)


def _address_with(path: str, acta: str) -> str:
    code = pack_acta(acta)
    return f"{path}?packed={code}" if len(code) <= MAX_LINKED_CODE else path


def _what_was_done(comparison: Comparison) -> str:
    if comparison.is_same:
        return _("The score sheet has all of this acta already, so there is nothing to enter.")
    if comparison.differs:
        return _("The sheet's entries have been replaced with the acta's.")
    if not comparison.shared:
        return _("The acta has been entered.")
    count = len(comparison.only_in_the_acta)
    return ngettext(
        "Entered the %(count)s entry that the score sheet lacked.",
        "Entered the %(count)s entries that the score sheet lacked.",
        count,
    ) % {"count": count}


def _doubt(comparison: Comparison) -> str:
    names = " – ".join(comparison.strangers)
    return names and _("It names %(names)s. Check that it is this match's.") % {"names": names}


@organizer_page
def download_acta(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=match_id)
    name = f"{tournament.slug}-{match.stage.number}-{match.stage.shown_number(match.number)}.acta"
    return download(acta_of(read_match(match)).encode(), name, "text/plain; charset=utf-8")
