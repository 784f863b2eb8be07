"""Provides the decorator that finds a public page's series."""

from functools import wraps
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tournament.accounts.selectors import NOT_INDEXED, is_series_shown, owns_series
from tournament.accounts.views.guards import View
from tournament.core.selectors.published import published_copy
from tournament.core.selectors.tournaments import listed_series
from tournament.models import Series
from tournament.series.selectors.naming import SeriesReader
from tournament.series.services.counting import count_of


def readers_page(view: View) -> View:
    """Lets anybody read a series, as `view(request, reader, …)`.

    Under `all/` its organizers see private tournaments and hidden players too.
    """

    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, sees_all: bool = False, **kwargs: Any) -> HttpResponse:
        series = get_object_or_404(Series, slug=slug)
        is_owner = owns_series(request.user, series)
        if not is_owner and (sees_all or not (published_copy() or is_series_shown(series))):
            raise Http404
        request.META[NOT_INDEXED] = not (published_copy() or listed_series(Q(series=series)).exists())
        reader = SeriesReader(count_of(series, private_too=sees_all), sees_all=sees_all, is_owner=is_owner)
        response = view(request, reader, **kwargs)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return guarded
