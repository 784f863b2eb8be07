"""Deleting a tournament that was made by mistake."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.transfer.services.deletion import check_may_delete, delete_tournament
from tournament.accounts.views.guards import organizer, organizer_page
from tournament.backups.services.backups import DELETED_KEPT_DAYS
from tournament.core.errors import Conflict
from tournament.core.views.actions import Question, unanswered
from tournament.models import Tournament


@organizer_page
def delete(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    check_may_delete(tournament, organizer(request))
    figures = {"pairs": tournament.entrants.count(), "matches": tournament.matches.filter(has_play=True).count()}
    question = Question(
        _("Delete “%(name)s”?") % {"name": tournament.name},
        _(
            "Its pages, score sheets and judges' links go, for everybody. Its export stays on the server for %(days)s "
            "days, with its phones and documents. To keep it as a record, archive it instead."
        )
        % {"days": DELETED_KEPT_DAYS},
        [_("Pairs: %(pairs)s. Matches with play: %(matches)s.") % figures],
        about=tournament.revision,
        yes=_("Delete it"),
    )
    if asking := unanswered(request, question, reverse("settings", args=[tournament.slug])):
        return asking
    try:
        export = delete_tournament(tournament, organizer(request), tournament.revision)
    except Conflict as problem:
        messages.error(request, problem.message)
        return redirect(request.path)
    done = _("“%(name)s” is deleted. For %(days)s days, importing %(file)s from the server's backups brings it back.")
    messages.success(request, done % {"name": tournament.name, "file": export.name, "days": DELETED_KEPT_DAYS})
    return redirect("home")
