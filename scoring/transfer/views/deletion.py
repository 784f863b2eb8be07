"""Deletes a tournament that was made by mistake, and brings back one that was deleted by mistake."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scoring.transfer.services.deletion import bring_back, check_may_delete, delete_tournament, deleted_by, forget
from tournament.accounts.views.guards import organizer, organizer_page
from tournament.backups.selectors import owners_zone
from tournament.backups.services.backups import DELETED_KEPT_DAYS
from tournament.core.errors import Conflict, Problem
from tournament.core.views.actions import Question, answer_button, unanswered
from tournament.core.views.long_work import reporting_progress
from tournament.models import Tournament


@organizer_page
def delete(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    check_may_delete(tournament, organizer(request))
    params = {"pairs": tournament.entrants.count(), "matches": tournament.matches.filter(has_play=True).count()}
    question = Question(
        _("Delete “%(name)s”?") % {"name": tournament.name},
        _(
            "Its pages, score sheets and judges' links go, for everybody. Its export stays on the server for %(days)s "
            "days, with its phones and documents. To keep it as a record, archive it instead."
        )
        % {"days": DELETED_KEPT_DAYS},
        [_("Pairs: %(pairs)s. Matches with play: %(matches)s.") % params],
        about=tournament.revision,
        yes=_("Delete it"),
    )
    if asking := unanswered(request, question, reverse("settings", args=[tournament.slug])):
        return asking
    try:
        delete_tournament(tournament, organizer(request), tournament.revision)
    except Conflict as problem:
        messages.error(request, problem.message)
        return redirect(request.path)
    done = _("“%(name)s” is deleted. For %(days)s days you can bring it back, under “Deleted tournaments”.")
    messages.success(request, done % {"name": tournament.name, "days": DELETED_KEPT_DAYS})
    return redirect("home")


@login_required
@never_cache
def deleted(request: HttpRequest) -> HttpResponse:
    user = organizer(request)
    if "forget" in request.POST:
        question = Question(
            _("Delete it for good?"),
            _("It can then not be brought back from here. Backups of the whole site may hold it until they expire."),
            yes=_("Delete it"),
        )
        return answer_button(request, lambda: forget(request.POST["forget"], user), request.path, ask=question)
    if request.method == "POST":
        return _bring_back(request)
    context = {"title": _("Deleted tournaments"), "deleted": deleted_by(user), "days": DELETED_KEPT_DAYS}
    with timezone.override(owners_zone()):
        return render(request, "scoring/transfer/deleted.html", context)


def _bring_back(request: HttpRequest) -> HttpResponse:
    try:
        with reporting_progress(request) as on_progress:
            imported = bring_back(request.POST.get("export", ""), organizer(request), on_progress)
    except Problem as problem:
        messages.error(request, problem.message)
        return redirect(request.path)
    for notice in imported.notices:
        messages.success(request, notice)
    for warning in imported.warnings:
        messages.warning(request, warning)
    return redirect("desk", imported.tournament.slug)
