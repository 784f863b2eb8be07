"""Deleting a tournament that was made by mistake."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.transfer.services.deletion import check_may_delete, delete_tournament
from tournament.accounts.views.guards import organizer, organizer_page
from tournament.core.errors import Conflict
from tournament.core.views.actions import ORGANIZER_LAYOUT, posted_figure
from tournament.models import Tournament


@organizer_page
def delete(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    check_may_delete(tournament, organizer(request))
    if (revision := posted_figure(request, "revision", digits=18)) is not None:
        try:
            export = delete_tournament(tournament, organizer(request), revision)
        except Conflict as problem:
            messages.error(request, problem.message)
            return redirect(request.path)
        done = _("“%(name)s” is deleted. To bring it back, import %(file)s from the server's backups folder.")
        messages.success(request, done % {"name": tournament.name, "file": export.name})
        return redirect("home")
    figures = {"pairs": tournament.entrants.count(), "matches": tournament.matches.filter(has_play=True).count()}
    context = {
        "layout": ORGANIZER_LAYOUT,
        "tournament": tournament,
        "title": _("Delete “%(name)s”?") % {"name": tournament.name},
        "consequence": _(
            "Its pages, score sheets and judges' links go, for everybody. A backup is taken first, and stays on the "
            "server with its phones and documents. To keep it as a record, archive it instead."
        ),
        "items": [_("Pairs: %(pairs)s. Matches with play: %(matches)s.") % figures],
        "resend": [("revision", str(tournament.revision))],
        "submit": _("Delete it"),
        "back": reverse("settings", args=[tournament.slug]),
    }
    return render(request, "confirm.html", context)
