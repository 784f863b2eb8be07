"""Serves an acta as a file to keep."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from scoring.sheets.selectors.sheets import acta_of, read_match
from tournament.accounts.views.guards import organizer_page
from tournament.core.views.downloads import download
from tournament.models import Tournament


@organizer_page
def download_acta(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=match_id)
    name = f"{tournament.slug}-{match.stage.number}-{match.number}.acta"
    return download(acta_of(read_match(match)).encode(), name, "text/plain; charset=utf-8")
