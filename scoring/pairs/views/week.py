"""Serves the secretary's week."""

from dataclasses import fields
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from rules_engine.errors import Refusal
from rules_engine.examples import example_games
from scoring.pairs import words
from scoring.pairs.selectors.fixtures import ReportedMatch
from scoring.pairs.selectors.links import links_by_pair
from scoring.pairs.selectors.week import MAX_LISTED, Week, week_of
from scoring.pairs.services.results import discard, overrule
from scoring.sheets.selectors.pads import pad_of
from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.services import log
from scoring.sheets.services.seats import as_seated, match_gone
from scoring.sheets.views.saved import just_saved
from scoring.sheets.words import line_of, pairs_of
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.addresses import shared_origin
from tournament.core.errors import Problem
from tournament.core.selectors.tournaments import stages_of
from tournament.core.views.actions import (
    TO_THE_FORM,
    Question,
    check_not_declined,
    numbers_in,
    posted_number,
    unanswered,
)
from tournament.core.words.games import refusal_message
from tournament.core.words.whatsapp import whatsapp_address
from tournament.matches.selectors.matches import listed_matches, match_summaries, summary_of
from tournament.models import Match, PairLink, Tournament
from tournament.stages.views.warnings import warn_of_differences

TITLES = {
    "disputed": gettext_lazy("Disputed"),
    "awaiting": gettext_lazy("Awaiting confirmation"),
    "stalled": pgettext_lazy("matches", "Unfinished"),
    "overdue": gettext_lazy("Overdue"),
    "coming": gettext_lazy("Coming up"),
    "played": gettext_lazy("Played"),
}


@organizer_page
def week(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if asking := unanswered(request, _question(request, tournament), TO_THE_FORM):
        return asking
    refused = _decide(request, tournament) if request.method == "POST" else {}
    if request.method == "POST" and not refused:
        return redirect("week", tournament.slug)
    found, links, origin = week_of(tournament), links_by_pair(tournament), shared_origin(request)
    with translation.override(tournament.language):
        sections = [_section(each.name, getattr(found, each.name), links, origin, refused) for each in fields(Week)]
    context = {
        "tournament": tournament,
        "title": _("The week"),
        "sections": sections,
        **just_saved(request, tournament),
    }
    return render(request, "scoring/pairs/week.html", context | {"example": example_games(tournament.rules)})


def _pressed(request: HttpRequest, button: str) -> list[int]:
    return numbers_in(request.POST.getlist(button), 18)


def _question(request: HttpRequest, tournament: Tournament) -> Question | None:
    """Returns what to ask before a report, or unfinished play, is discarded."""
    discarded = listed_matches(tournament).filter(pk__in=_pressed(request, "discard"))
    lines = [line_of(each) for each in match_summaries(discarded, stages_of(tournament))]
    consequence = _("It will no longer wait for an answer, and the match is left to be played or reported again.")
    return Question(_("Discard what was entered for this match?"), consequence, lines) if lines else None


def _decide(request: HttpRequest, tournament: Tournament) -> dict[int, str]:
    """Enters every result that was typed, and does what was pressed. Returns what was typed of those refused."""
    boxes = (
        (name.partition("-")[2], text.strip())
        for name, text in request.POST.dict().items()
        if name.startswith(("result-", "tap-"))
    )
    asked = dict.fromkeys([*_pressed(request, "confirm"), *_pressed(request, "discard")], "")
    asked |= {pk: text for name, text in boxes for pk in numbers_in([name], 18) if text}
    try:
        check_not_declined(request.POST)
    except Problem as problem:
        messages.error(request, problem.message)
        return asked
    matches, refused = listed_matches(tournament).in_bulk(asked), {}
    for pk, text in asked.items():
        if error := _decide_one(request, matches[pk], text) if pk in matches else match_gone().message:
            about = [str(summary_of(matches[pk])) if pk in matches else "", text and f"“{text[:60]}”", error]
            messages.error(request, ": ".join(filter(None, about)))
            refused[pk] = text
        else:
            done = _("Discarded: %(result)s") if pk in _pressed(request, "discard") else _("Saved: %(result)s")
            messages.success(request, done % {"result": pairs_of(summary_of(matches[pk]))})
    if len(refused) < len(asked):
        warn_of_differences(request, tournament)
    return refused


def _decide_one(request: HttpRequest, match: Match, text: str) -> str:
    """Returns why it was refused, if it was."""
    position, is_discarded = posted_number(request, f"position-{match.pk}"), match.pk in _pressed(request, "discard")
    if text and (is_discarded or match.pk in _pressed(request, "confirm")):
        return _("You typed a result and pressed another button, so nothing was saved. Send it, or empty its box.")
    try:
        with as_seated(match, request.POST.get(f"seating-{match.pk}")):
            if text:
                overrule(match, text, position, actor(request))
            elif is_discarded:
                discard(match, position, actor(request))
            else:
                is_unaware = f"dispute-{match.pk}" not in request.POST
                log.confirm_result(log.open_sheet(match), position, actor(request), overlooks_dispute=is_unaware)
    except Refusal as refusal:
        return refusal_message(refusal, read_match(match).names)
    except Problem as problem:
        return problem.message
    return ""


def _section(
    kind: str, fixtures: list[ReportedMatch], links: dict[int, PairLink], origin: str, refused: dict[int, str]
) -> dict[str, Any]:
    rows = []
    for fixture in fixtures:
        asked = fixture.yet_to_answer if kind == "awaiting" else []
        link = links.get(asked[0].entrant_id or 0) if len(asked) == 1 else None
        text = words.reminder(kind, fixture, origin + link.get_absolute_url() if link else "")
        whatsapp = whatsapp_address(text, link.entrant.phone if link else "")
        is_needed = kind != "awaiting" or asked
        rows.append(
            {
                "fixture": fixture,
                "text": text if is_needed else "",
                "whatsapp": whatsapp,
                "pad": pad_of(fixture.summary, fixture.sheet) if kind in ("overdue", "coming") else None,
                "only_for": link,
                "typed": refused.get(fixture.summary.id, ""),
            }
        )
    everything = (
        "\n".join(line_of(each.summary) for each in fixtures) if kind in ("overdue", "coming", "played") else ""
    )
    return {
        "name": kind,
        "title": TITLES[kind],
        "rows": rows,
        "is_cut": len(rows) == MAX_LISTED,
        "all": everything,
        "all_by_whatsapp": whatsapp_address(everything),
    }
