"""Provides the decorator that finds a public page's series."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tournament.accounts.selectors import owns_series
from tournament.accounts.views.guards import View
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
        if sees_all and not is_owner:
            raise Http404
        reader = SeriesReader(count_of(series, private_too=sees_all), sees_all=sees_all, is_owner=is_owner)
        response = view(request, reader, **kwargs)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return guarded
