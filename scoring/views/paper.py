"""Pages laid out for A4."""

from typing import Any
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from rules_engine.games import GAMES
from scoring.selectors.paper_brackets import bracket_tiles
from scoring.selectors.paper_rounds import PaperRound, paper_rounds
from scoring.selectors.paper_sheets import Heading, filled_actas, headings
from scoring.services.printing import note_printed, table_links
from tournament.addresses import is_loopback, shared_origin
from tournament.models import Stage, Tournament
from tournament.selectors.matches import card_of
from tournament.selectors.progress import Progress
from tournament.views.guards import actor, organizer_page


@organizer_page
def menu(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    stages = [(stage, paper_rounds(stage)) for stage in Progress(tournament).published]
    return _page(request, tournament, "menu", _("Print"), stages=stages, games=GAMES)


@organizer_page
def bracket(request: HttpRequest, tournament: Tournament, stage: int) -> HttpResponse:
    drawn = _published(tournament, stage)
    if not drawn.is_elimination:
        raise Http404
    return _page(request, tournament, "bracket", _("Bracket"), stage=drawn, tiles=bracket_tiles(drawn))


@organizer_page
def pairings(request: HttpRequest, tournament: Tournament, stage: int) -> HttpResponse:
    drawn = _published(tournament, stage)
    return _page(request, tournament, "pairings", _("Pairings"), stage=drawn, rounds=_asked_rounds(request, drawn))


@organizer_page
def round_sheets(request: HttpRequest, tournament: Tournament, stage: int) -> HttpResponse:
    cards = [card for each in _asked_rounds(request, _published(tournament, stage)) for card in each.to_play]
    return _page(request, tournament, "sheets", _("Score sheets"), headings=headings(tournament, cards))


@organizer_page
def round_actas(request: HttpRequest, tournament: Tournament, stage: int) -> HttpResponse:
    cards = [card for each in _asked_rounds(request, _published(tournament, stage)) for card in each.played]
    return _page(request, tournament, "actas", _("Actas"), actas=filled_actas(tournament, cards))


@organizer_page
def blank_sheet(request: HttpRequest, tournament: Tournament, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    rules = tournament.rules if game == tournament.game else GAMES[game].rules()
    return _page(request, tournament, "sheets", _("Blank score sheet"), headings=[Heading(rules)])


@organizer_page
def acta(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    card = card_of(get_object_or_404(tournament.matches, pk=match_id))
    return _page(request, tournament, "actas", _("Acta"), actas=filled_actas(tournament, [card]), match_id=match_id)


@organizer_page
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    progress = Progress(tournament)
    tables = [progress.standings(stage) for stage in progress.published]
    return _page(request, tournament, "standings", _("Standings"), tables=tables, progress=progress)


@organizer_page
def table_cards(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    numbers = list(tournament.tables.filter(in_use=True).values_list("number", flat=True))
    for_players = tournament.players_keep_score and not tournament.is_archived
    links = table_links(tournament, numbers, actor(request)) if for_players else {}
    origin = shared_origin(request)
    cards = [(number, origin + links.get(number, tournament).get_absolute_url()) for number in numbers]
    codes = _codes(tournament, origin, are_public=not for_players) if cards else {}
    return _page(request, tournament, "table_cards", _("Table cards"), cards=cards, **codes)


@organizer_page
def judge_cards(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    origin = shared_origin(request)
    links = tournament.judge_links.filter(is_revoked=False, for_players=False)
    cards = [(link, origin + link.get_absolute_url()) for link in links]
    codes = _codes(tournament, origin, are_public=False) if cards else {}
    return _page(request, tournament, "judge_cards", _("Judges' cards"), cards=cards, **codes)


@organizer_page
def poster(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    codes = _codes(tournament, shared_origin(request), are_public=True)
    return _page(request, tournament, "poster", _("Poster"), **codes)


def _page(request: HttpRequest, tournament: Tournament, name: str, title: str, **context: Any) -> HttpResponse:
    return render(request, f"scoring/paper/{name}.html", {"tournament": tournament, "title": title, **context})


def _published(tournament: Tournament, number: int) -> Stage:
    return get_object_or_404(tournament.stages, number=number, status=Stage.Status.PUBLISHED)


def _asked_rounds(request: HttpRequest, stage: Stage) -> list[PaperRound]:
    """The one in `?round=`, or all."""
    return [each for each in paper_rounds(stage) if request.GET.get("round") in (None, str(each.number))]


def _codes(tournament: Tournament, origin: str, *, are_public: bool) -> dict[str, Any]:
    """For a page that shows QR codes."""
    note_printed(tournament, origin)
    return {
        "origin": origin,
        "public_address": origin + tournament.get_absolute_url(),
        "codes_are_public": are_public,
        "is_unreachable": is_loopback(urlsplit(origin).hostname or ""),
    }
