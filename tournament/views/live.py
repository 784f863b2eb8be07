"""Public pages that keep themselves up to date by polling."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from tournament.views.guards import View, visible_tournament

Context = Callable[..., dict[str, Any]]


def live_page(template: str, *, shows_scores: bool = True) -> Callable[[Context], View]:
    """Makes a view of `context(request, tournament, …)`. The template's `live` partial is what a poll replaces.

    A poll's reply is shared by every viewer of a public tournament, so that partial may depend on the address alone.
    """

    def decorate(context_of: Context) -> View:
        @require_safe
        @wraps(context_of)
        def view(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
            tournament = visible_tournament(request, slug)
            revision = tournament.revision if shows_scores else tournament.outline_revision
            is_poll = "rev" in request.GET
            language = _poll_language(request) if is_poll else translation.get_language() or settings.LANGUAGE_CODE
            with timezone.override(tournament.zone), translation.override(language):
                if request.GET.get("rev") == str(revision):
                    response = HttpResponse(status=HTTPStatus.NO_CONTENT)
                else:
                    context = {"tournament": tournament, "revision": revision} | context_of(
                        request, tournament, **kwargs
                    )
                    if is_poll:
                        response = HttpResponse(render_to_string(f"{template}#live", context))
                    else:
                        response = render(request, template, context | {"poll_url": _poll_url(request, language)})
            response["X-Revision"] = revision
            response["Cache-Control"] = "public, max-age=0" if is_poll and tournament.is_public else "private, no-cache"
            return response

        return view

    return decorate


def _poll_language(request: HttpRequest) -> str:
    asked = request.GET.get("lang", "")
    return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def _poll_url(request: HttpRequest, language: str) -> str:
    query = request.GET.copy()
    query["lang"] = language
    return f"{request.path}?{query.urlencode()}"
