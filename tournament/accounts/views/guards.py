"""Decorators that find a page's tournament, and keep out whoever may not see it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser, User
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.accounts.selectors import NOT_INDEXED, is_indexed, scorer_in, site_owner, tournaments_of
from tournament.core.errors import Forbidden
from tournament.core.selectors.prepared import first_or_404
from tournament.core.selectors.tournaments import tournaments_with_slug
from tournament.models import Series, Tournament

View = Callable[..., HttpResponse]
AnyView = Callable[..., HttpResponseBase]


def organizer_page(view: View) -> View:
    """Lets in a tournament's owners, as `view(request, tournament, …)`. To another organizer it does not exist."""

    @login_required
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        tournament = get_object_or_404(tournaments_of(request.user), slug=slug)
        with timezone.override(tournament.zone):
            return view(request, tournament, **kwargs)

    return guarded


def check_is_site_owner(user: User | AnonymousUser) -> None:
    if user != site_owner():
        raise Forbidden("owner_only", _("Only the site's owner can do this, since it touches everybody's data."))


def site_owners_page(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @login_required
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        check_is_site_owner(request.user)
        return view(request, **kwargs)

    return guarded


def only_if(is_offered: Callable[[], bool]) -> Callable[[AnyView], AnyView]:
    """Makes a page exist only on some kinds of site."""

    def decorate(view: AnyView) -> AnyView:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not is_offered():
                raise Http404
            return view(request, *args, **kwargs)

        return guarded

    return decorate


def visible_tournament(request: HttpRequest, slug: str) -> Tournament:
    """Returns the tournament, if this visitor may see it.

    A public one is found without touching the session, so its replies are the same for everybody.
    """
    tournament = first_or_404(tournaments_with_slug(slug))
    if not tournament.is_public and not scorer_in(tournament, request.user, request.session):
        raise Http404
    request.META[NOT_INDEXED] = not is_indexed(tournament)
    return tournament


def organizer(request: HttpRequest) -> User:
    """Returns the user of a view that is behind `login_required`."""
    assert isinstance(request.user, User)
    return request.user


def actor(request: HttpRequest) -> str:
    return request.user.get_username()


def series_owners_page(view: View) -> View:
    """Lets in a series' organizers, as `view(request, series, …)`."""

    @login_required
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        return view(request, get_object_or_404(Series, slug=slug, owners=request.user.pk), **kwargs)

    return guarded
