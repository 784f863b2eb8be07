"""Provides the decorators of public pages, most of which keep themselves up to date by polling."""

from collections.abc import Callable, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from tournament.accounts.views.guards import View, visible_tournament
from tournament.core.cache import RevisionCache
from tournament.core.languages import offered_language
from tournament.core.selectors.published import once_in_a_copy, published_copy
from tournament.core.words.masks import mask_reply
from tournament.hall.services.clock import follow_the_clock
from tournament.history.selectors import final_table
from tournament.models import Tournament
from tournament.pages.public.selectors.podium import podium_of
from tournament.series.services.hiding import hidden_names, mask_of
from tournament.stages.selectors.progress import Progress

Context = Callable[..., dict[str, Any]]

PAIRS_PER_SLOWDOWN = 200

_field_sizes: RevisionCache[int] = RevisionCache()


def public_page(view: View) -> View:
    """Lets in whoever may see the tournament, as `view(request, tournament, …)`, with its times in its zone.

    It takes hidden players out of the reply.
    """

    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        tournament = once_in_a_copy((Tournament, slug), lambda: visible_tournament(request, slug))
        if not published_copy():  # which only reads
            follow_the_clock(tournament)
        with timezone.override(tournament.zone):
            response = view(request, tournament, **kwargs)
        with translation.override(offered_language(request.GET.get("lang")) or translation.get_language()):
            mask_reply(response, mask_of(tournament))
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return guarded


def live_page(
    template: str,
    *,
    shows_scores: bool = True,
    reads: Sequence[str] = (),
    revision_of: Callable[..., int] | None = None,
    language_of: Callable[[HttpRequest, Tournament], str] | None = None,
) -> Callable[[Context], View]:
    """Makes a view of `context(request, tournament, …)`. The template's `live` partial is what a poll replaces.

    A poll's reply is shared by every viewer of a public tournament, so that partial may depend on the address alone.
    Only the query parameters in `reads` are polled with, so a link's tracking tags do not split the cache. What
    the page took from elsewhere, it adds to them by `polls_with` in its context.
    `revision_of(tournament, …)` is for a page that changes far less often than its tournament.
    """

    def decorate(context_of: Context) -> View:
        @public_page
        @wraps(context_of)
        def view(request: HttpRequest, tournament: Tournament, **kwargs: Any) -> HttpResponse:
            if tournament.is_historical:
                return _past_edition(request, tournament)
            column = "revision" if shows_scores else "outline_revision"
            revision = getattr(tournament, column)
            if revision_of and not published_copy():
                hidden = hidden_names(tournament)
                revision = revision_of(tournament, **kwargs) ^ (hidden.revision if hidden else 0)

            def context() -> dict[str, Any]:
                shared = {"tournament": tournament, "revision": revision, "links": True}
                return shared | context_of(request, tournament, **kwargs)

            if "rev" in request.GET:
                reply = _poll_reply(request, template, tournament, revision, context)
                if not revision_of:
                    reply["X-Follows"] = column  # for the server's `LiveCache`
                return reply
            language = language_of(request, tournament) if language_of else translation.get_language()
            with translation.override(language):
                page = context()
                page["poll_url"] = _poll_url(request, reads, page.get("polls_with", {}))
                return render(request, template, page)

        return view

    return decorate


def unshared_poll_seconds(tournament: Tournament, seconds: int) -> int:
    """Returns the pause between polls of a pair's or a match's page.

    The cache helps little there, so a large event asks less often.
    """
    return seconds * (1 + _field_sizes.get(tournament, tournament.entrants.count) // PAIRS_PER_SLOWDOWN)


def _past_edition(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Shows a historical tournament, whose one page stands for all those that follow play."""
    if request.path != tournament.get_absolute_url():
        return redirect(tournament)
    context = {"tournament": tournament, "table": final_table(tournament), "podium": podium_of(Progress(tournament))}
    return render(request, "tournament/pages/public/past_edition.html", context)


def _poll_reply(
    request: HttpRequest, template: str, tournament: Tournament, revision: int, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    if request.GET["rev"] == str(revision):
        response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    else:
        with translation.override(offered_language(request.GET.get("lang")) or settings.LANGUAGE_CODE):
            response = HttpResponse(render_to_string(f"{template}#live", context()))
    response["X-Revision"] = revision
    if tournament.is_public:
        response["Cache-Control"] = "public, max-age=0"
    return response


def _poll_url(request: HttpRequest, reads: Sequence[str], more: dict[str, int]) -> str:
    query = {name: request.GET[name] for name in reads if name in request.GET} | more
    return f"{request.path}?{urlencode(query | {'lang': translation.get_language()})}"
