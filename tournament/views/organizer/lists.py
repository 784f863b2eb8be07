"""From a pasted or uploaded list to stored pairs, by way of a preview."""

import hashlib
import secrets
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.errors import Problem
from tournament.models import Tournament
from tournament.rosters.partners import draw_partners
from tournament.rosters.reader import file_as_text, read_text
from tournament.rosters.roster import MAX_BYTES, Column, Roster, RosterError
from tournament.selectors.entrants import name_keys
from tournament.services.entrants import add_pairs
from tournament.services.lock import changing
from tournament.views.guards import actor, organizer_page
from tournament.wording.rosters import COLUMNS, notice_message

MOST_NOTICES = 50


@organizer_page
def add_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context: dict[str, Any] = {"tournament": tournament, "title": _("Add pairs"), "text": request.POST.get("text", "")}
    if request.method == "POST":
        try:
            roster = _read(request, context)
            if "store" in request.POST and _store(request, tournament, roster):
                return redirect("desk", tournament.slug)
            context |= _preview(tournament, roster)
        except RosterError as error:
            context["error"] = notice_message(error.notice)
        except Problem as problem:
            context["error"] = problem.message
    return render(request, "tournament/organizer/add_list.html", context)


def _read(request: HttpRequest, context: dict[str, Any]) -> Roster:
    """Leaves the text that was read in `context`, for the box to show whatever happens next."""
    if upload := request.FILES.get("file"):
        context["text"] = file_as_text(upload.read(MAX_BYTES + 1))
    roster = read_text(context["text"])
    chosen = [Column(value) for value in request.POST.getlist("column") if value in set(Column)]
    if not upload and chosen and len(chosen) == len(roster.columns) and tuple(chosen) != roster.columns:
        roster = read_text(context["text"], chosen)
    if "singles" in request.POST:
        text, left_over = draw_partners(roster.pairs, secrets.randbits(32))
        context["earlier_notices"] = [notice_message(notice) for notice in roster.notices[:MOST_NOTICES]]
        roster = read_text(text)
        context |= {"text": text, "left_over": left_over}
    return roster


def _store(request: HttpRequest, tournament: Tournament, roster: Roster) -> bool:
    """Only what was previewed, and only once: an edit since, or a second click, gives a new preview instead."""
    with changing(tournament):
        tournament.refresh_from_db(fields=["last_entrant_number"])
        if request.POST.get("previewed") != _fingerprint(tournament, roster):
            messages.warning(request, _("The list has changed. Check it again before adding it."))
            return False
        count = len(add_pairs(tournament, roster.pairs, actor(request)))
    messages.success(request, ngettext("Added %(count)s pair.", "Added %(count)s pairs.", count) % {"count": count})
    return True


def _preview(tournament: Tournament, roster: Roster) -> dict[str, Any]:
    stored = {key for entrant in tournament.entrants.all() for key in name_keys(entrant)}
    notices = [notice_message(notice) for notice in roster.notices[: MOST_NOTICES + 1]]
    for pair in roster.pairs:
        message = _("Line %(line)s: “%(name)s” is in this tournament already.")
        notices += [
            message % {"line": pair.line, "name": name} for key, name in name_keys(pair).items() if key in stored
        ]
    headers = roster.headers or [""] * len(roster.columns)
    return {
        "roster": roster,
        "notices": notices[:MOST_NOTICES] + ["…"] * (len(notices) > MOST_NOTICES),
        "columns": list(zip(roster.columns, headers, strict=False)),
        "meanings": COLUMNS.items(),
        "previewed": _fingerprint(tournament, roster),
    }


def _fingerprint(tournament: Tournament, roster: Roster) -> str:
    return hashlib.sha256(repr((tournament.last_entrant_number, roster.pairs)).encode()).hexdigest()
