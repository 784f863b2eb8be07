"""The secretary's week."""

from dataclasses import fields
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.errors import Refusal
from rules_engine.examples import example_games
from scoring.pairs import words
from scoring.pairs.selectors.fixtures import Fixture
from scoring.pairs.selectors.links import links_by_pair
from scoring.pairs.selectors.week import MAX_LISTED, Week, week_of
from scoring.pairs.services.results import overrule
from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.services import log
from scoring.sheets.services.seats import as_seated, match_gone
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.addresses import shared_origin
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.core.views.actions import consent_given, posted_figure, voiding_preview
from tournament.core.words.games import refusal_message
from tournament.matches.selectors.matches import listed_matches
from tournament.models import PairLink, Tournament
from tournament.stages.views.warnings import warn_of_differences

TITLES = {
    "disputed": gettext_lazy("Disputed"),
    "awaiting": gettext_lazy("Awaiting confirmation"),
    "overdue": gettext_lazy("Overdue"),
    "coming": gettext_lazy("Coming up"),
    "played": gettext_lazy("Played"),
}


@organizer_page
def week(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        try:
            error = _decide(request, tournament)
        except WouldVoidPlay as refused:
            return voiding_preview(request, refused, request.path)
        if not error:
            messages.success(request, _("Saved."))
            warn_of_differences(request, tournament)
            return redirect("week", tournament.slug)
        typed = request.POST.get("result")
        messages.error(request, f"“{typed[:60]}”: {error}" if typed else error)
    found, links, origin = week_of(tournament), links_by_pair(tournament), shared_origin(request)
    with translation.override(tournament.language):
        sections = [_section(each.name, getattr(found, each.name), links, origin) for each in fields(Week)]
    context = {"tournament": tournament, "title": _("The week"), "sections": sections}
    return render(request, "scoring/pairs/week.html", context | {"example": example_games(tournament.rules)})


def _decide(request: HttpRequest, tournament: Tournament) -> str:
    """Confirms a result, or enters the one typed. Returns why it was refused, if it was."""
    match = listed_matches(tournament).filter(pk=posted_figure(request, "match") or 0).first()
    if match is None:
        return match_gone().message
    position = posted_figure(request, "position")
    try:
        with as_seated(match, request.POST.get("seating")):
            if "result" in request.POST:
                overrule(match, request.POST["result"], position, actor(request), consent_given(request))
            else:
                log.confirm_result(log.open_sheet(match), position, actor(request))
    except WouldVoidPlay:
        raise
    except Refusal as refusal:
        return refusal_message(refusal, read_match(match).names)
    except Problem as problem:
        return problem.message
    return ""


def _section(kind: str, fixtures: list[Fixture], links: dict[int, PairLink], origin: str) -> dict[str, Any]:
    rows = []
    for fixture in fixtures:
        asked = fixture.yet_to_answer if kind == "awaiting" else []
        link = links.get(asked[0].entrant_id or 0) if len(asked) == 1 else None
        text = words.reminder(kind, fixture, origin + link.get_absolute_url() if link else "")
        whatsapp = words.whatsapp_address(text, link.entrant.phone if link else "")
        is_needed = kind != "awaiting" or asked
        rows.append({"fixture": fixture, "text": text if is_needed else "", "whatsapp": whatsapp, "only_for": link})
    everything = "\n".join(map(words.line_of, fixtures)) if kind in ("overdue", "coming", "played") else ""
    return {
        "name": kind,
        "title": TITLES[kind],
        "rows": rows,
        "is_cut": len(rows) == MAX_LISTED,
        "all": everything,
        "all_by_whatsapp": words.whatsapp_address(everything),
    }
