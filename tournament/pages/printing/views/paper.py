"""Serves the printing menu, and the A4 pages that need no log."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from rules_engine.games import GAMES
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.addresses import is_off_the_network, shared_origin
from tournament.event.selectors.money import Fees, fees_of, winnings_of
from tournament.event.selectors.pictures import logo_of
from tournament.event.words import prizes_with_sums
from tournament.models import Stage, Tournament
from tournament.pages.printing.selectors.diplomas import diplomas_of
from tournament.pages.printing.selectors.rounds import PaperRound, bracket_tiles, paper_rounds
from tournament.pages.printing.services import note_printed, table_links
from tournament.stages.selectors.progress import Progress


@organizer_page
def menu(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    stages = [(stage, paper_rounds(stage)) for stage in Progress(tournament).published]
    return paper_page(
        request, tournament, "tournament/pages/printing/menu.html", _("Print"), stages=stages, games=GAMES
    )


@organizer_page
def bracket(request: HttpRequest, tournament: Tournament, stage: int) -> HttpResponse:
    drawn = published_stage(tournament, stage)
    if not drawn.system.is_bracket:
        raise Http404
    return paper_page(
        request,
        tournament,
        "tournament/pages/printing/bracket.html",
        _("Bracket"),
        stage=drawn,
        tiles=bracket_tiles(drawn),
    )


@organizer_page
def pairings(request: HttpRequest, tournament: Tournament, stage: int) -> HttpResponse:
    drawn = published_stage(tournament, stage)
    return paper_page(
        request,
        tournament,
        "tournament/pages/printing/pairings.html",
        _("Pairings"),
        stage=drawn,
        rounds=asked_rounds(request, drawn),
    )


@organizer_page
def accounts(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Prints who has paid, who owes, and who is owed a prize."""
    fees = fees_of(tournament) or Fees([])
    context = {
        "fees": fees,
        "winnings": list(winnings_of(tournament, fees.pot)),
        "prizes": prizes_with_sums(tournament),
    }
    return paper_page(request, tournament, "tournament/pages/printing/accounts.html", _("Accounts"), **context)


@organizer_page
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    progress = Progress(tournament)
    tables = [progress.standings(stage) for stage in progress.published]
    return paper_page(
        request,
        tournament,
        "tournament/pages/printing/standings.html",
        _("Standings"),
        tables=tables,
        progress=progress,
    )


@organizer_page
def table_cards(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    numbers = list(tournament.tables.filter(in_use=True).values_list("number", flat=True))
    for_players = tournament.players_keep_score and not tournament.is_archived
    links = table_links(tournament, numbers, actor(request)) if for_players else {}
    origin = shared_origin(request)
    cards = [(number, origin + links.get(number, tournament).get_absolute_url()) for number in numbers]
    codes = _codes(tournament, "print_cards", origin if cards else "", are_public=not for_players)
    return paper_page(
        request, tournament, "tournament/pages/printing/table_cards.html", _("Table cards"), cards=cards, **codes
    )


@organizer_page
def judge_cards(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    origin = shared_origin(request)
    links = tournament.judge_links.filter(is_revoked=False, for_players=False)
    cards = [(link, origin + link.get_absolute_url()) for link in links]
    codes = _codes(tournament, "print_judges", origin if cards else "", are_public=False)
    return paper_page(
        request, tournament, "tournament/pages/printing/judge_cards.html", _("Judges' cards"), cards=cards, **codes
    )


@organizer_page
def poster(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    codes = _codes(tournament, "print_poster", shared_origin(request), are_public=True)
    return paper_page(request, tournament, "tournament/pages/printing/poster.html", _("Poster"), **codes)


@organizer_page
def diplomas(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Prints the podium's diplomas, or with `?pair=` those of one pair or of all."""
    asked = request.GET.get("pair", "")
    everyone = diplomas_of(tournament)
    chosen = [
        each for each in everyone if asked in ("all", str(each.entrant.number)) or (each.is_on_podium and not asked)
    ]
    context = {"everyone": everyone, "diplomas": chosen, "asked": asked, "logo": logo_of(tournament)}
    return paper_page(request, tournament, "tournament/pages/printing/diplomas.html", _("Diplomas"), **context)


def paper_page(request: HttpRequest, tournament: Tournament, template: str, title: str, **context: Any) -> HttpResponse:
    return render(request, template, {"tournament": tournament, "title": title, **context})


def published_stage(tournament: Tournament, number: int) -> Stage:
    return get_object_or_404(tournament.stages, number=number, status=Stage.Status.PUBLISHED)


def asked_rounds(request: HttpRequest, stage: Stage) -> list[PaperRound]:
    """Returns the round named in `?round=`, or all of them."""
    return [each for each in paper_rounds(stage) if request.GET.get("round") in (None, str(each.number))]


def _codes(tournament: Tournament, page: str, origin: str, *, are_public: bool) -> dict[str, Any]:
    """Returns what a page needs for its QR codes.

    It also notes the address that they were printed for, if it is of any use.
    """
    is_unreachable = is_off_the_network(origin)
    if not is_unreachable:
        note_printed(tournament, page, origin)
    if not origin:
        return {}
    return {
        "origin": origin,
        "public_address": origin + tournament.get_absolute_url(),
        "codes_are_public": are_public,
        "is_unreachable": is_unreachable,
    }
