"""Serves standings and results for anybody to download, and the pairs for the organizer."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournament.accounts.views.guards import organizer_page, visible_tournament
from tournament.core.cache import RevisionCache
from tournament.core.spreadsheets import CONTENT_TYPES, Rows, as_csv, as_xlsx
from tournament.core.views.downloads import download
from tournament.core.words.masks import masked
from tournament.models import Tournament
from tournament.pages.spreadsheets.selectors import pairs_rows, results_rows, standings_rows
from tournament.series.services.hiding import mask_of

_spreadsheets: RevisionCache[bytes] = RevisionCache()


@require_safe
def standings_file(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    return _spreadsheet(visible_tournament(request, slug), standings_rows, _("Standings"), kind)


@require_safe
def results_file(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    return _spreadsheet(visible_tournament(request, slug), results_rows, _("Results"), kind)


@organizer_page
@require_safe
def pairs_file(_request: HttpRequest, tournament: Tournament, kind: str) -> HttpResponse:
    return _spreadsheet(tournament, pairs_rows, _("Pairs"), kind)


def _spreadsheet(tournament: Tournament, rows_of: Callable[[Tournament], Rows], title: str, kind: str) -> HttpResponse:
    if kind not in CONTENT_TYPES:
        raise Http404

    mask = mask_of(tournament)

    def write() -> bytes:
        rows = masked(rows_of(tournament), mask)
        return as_csv(rows) if kind == "csv" else as_xlsx(rows, title)

    content = _spreadsheets.get(tournament, write, (rows_of, kind, get_language()), mask)
    response = download(content, f"{tournament.slug}-{slugify(title)}.{kind}", CONTENT_TYPES[kind])
    response["Cache-Control"] = "private, no-cache"
    return response
