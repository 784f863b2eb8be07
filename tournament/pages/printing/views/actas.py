"""Serves score sheets and actas, laid out for A4."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from rules_engine.games import GAMES
from tournament.accounts.views.guards import organizer_page
from tournament.matches.selectors.matches import summary_of
from tournament.models import Tournament
from tournament.pages.printing.selectors.actas import Heading, filled_actas, headings
from tournament.pages.printing.views.paper import asked_rounds, paper_page, published_stage


@organizer_page
def round_sheets(request: HttpRequest, tournament: Tournament, stage: int) -> HttpResponse:
    summaries = [
        summary for each in asked_rounds(request, published_stage(tournament, stage)) for summary in each.to_play
    ]
    return paper_page(
        request,
        tournament,
        "tournament/pages/printing/sheets.html",
        _("Score sheets"),
        headings=headings(tournament, summaries),
    )


@organizer_page
def round_actas(request: HttpRequest, tournament: Tournament, stage: int) -> HttpResponse:
    summaries = [
        summary for each in asked_rounds(request, published_stage(tournament, stage)) for summary in each.played
    ]
    return paper_page(
        request,
        tournament,
        "tournament/pages/printing/actas.html",
        _("Actas"),
        actas=filled_actas(tournament, summaries),
    )


@organizer_page
def blank_sheet(request: HttpRequest, tournament: Tournament, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    rules = tournament.rules if game == tournament.game else GAMES[game].rules()
    return paper_page(
        request, tournament, "tournament/pages/printing/sheets.html", _("Blank score sheet"), headings=[Heading(rules)]
    )


@organizer_page
def acta(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    summary = summary_of(get_object_or_404(tournament.matches, pk=match_id))
    return paper_page(
        request,
        tournament,
        "tournament/pages/printing/actas.html",
        _("Acta"),
        actas=filled_actas(tournament, [summary]),
        match_id=match_id,
    )
