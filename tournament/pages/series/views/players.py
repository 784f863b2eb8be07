"""Serves a player's page, and a series' export."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from scoring.transfer.services.series import export_series
from tournament.accounts.services.quotas import long_job
from tournament.accounts.views.guards import organizer, series_owners_page
from tournament.core.selectors.paging import asked_page, page_of
from tournament.core.views.downloads import download
from tournament.models import Series
from tournament.pages.series.selectors import feats_of
from tournament.pages.series.views.guards import readers_page
from tournament.pages.series.views.public import ROWS_A_PAGE, series_page
from tournament.series.selectors.careers import Career
from tournament.series.selectors.naming import SeriesReader


@readers_page
def player(request: HttpRequest, reader: SeriesReader, number: int) -> HttpResponse:
    register = reader.count.people.players
    if number not in register.rows or register.root(number) not in reader.players:
        raise Http404
    if register.root(number) != number:
        return redirect(reader.player(register.root(number)).address)
    career = Career(reader, number)
    scored, feats = feats_of(reader.count, career.steps)
    page = page_of(career.appearances, asked_page(request), ROWS_A_PAGE)
    context = {"career": career, "forms": {number: career.form}, "scored": scored, "feats": feats, "page": page}
    return series_page(request, reader, "tournament/pages/series/player.html", career.standing.name.text, **context)


@series_owners_page
def export_file(request: HttpRequest, series: Series) -> HttpResponse:
    with long_job(organizer(request)):
        export = export_series(series)
    return download(export, f"{series.slug}-{timezone.localdate()}.zip", "application/zip")
