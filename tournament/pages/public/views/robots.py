"""Serves the sitemap, and the file that leads search engines to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournament.core.addresses import shared_origin
from tournament.core.selectors.tournaments import listed_series, listed_tournaments

MAX_TOURNAMENTS, MAX_SERIES = 45_000, 4_000  # a sitemap holds 50,000 addresses


@require_safe
@cache_control(max_age=600)
def sitemap(request: HttpRequest) -> HttpResponse:
    tournaments = listed_tournaments().order_by("-pk").values_list("slug", flat=True)[:MAX_TOURNAMENTS]
    series = listed_series().order_by("-pk").values_list("slug", flat=True)[:MAX_SERIES]
    paths = [reverse("home"), *(reverse("tournament", args=[slug]) for slug in tournaments)]
    paths += [reverse("series", args=[slug]) for slug in series]
    context = {"origin": shared_origin(request), "paths": paths}
    return render(request, "tournament/pages/public/sitemap.xml", context, "application/xml")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Forbids nothing: a crawler must read an unlisted page to learn that it is not to be indexed."""
    text = f"User-agent: *\nDisallow:\nSitemap: {shared_origin(request)}{reverse('sitemap')}\n"
    return HttpResponse(text, content_type="text/plain")
