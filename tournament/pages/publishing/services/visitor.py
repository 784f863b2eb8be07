"""Asks the site's own views for a page, with no server and no session."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.contrib.staticfiles import finders
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import resolve

from tournament.core.views.failures import not_found
from tournament.models import Tournament
from tournament.pages.publishing.selectors.publication import Event


class Visitor:
    def __init__(self, event: Event) -> None:
        """Visits as a stranger or, if the tournament is private, as an organizer. The pages are the same for both."""
        self.user: User | AnonymousUser = AnonymousUser()
        if isinstance(event, Tournament) and not event.is_public:
            of_its_series = event.series.owners.all() if event.series else User.objects.none()
            self.user = User.objects.filter(Q(pk__in=event.owners.all()) | Q(pk__in=of_its_series)).first() or self.user
        self.session = SessionStore()

    def get(self, address: str) -> HttpResponse:
        path, _mark, query = address.partition("?")
        if path.startswith(settings.STATIC_URL):
            file = finders.find(path.removeprefix(settings.STATIC_URL))
            return HttpResponse(Path(str(file)).read_bytes(), content_type="application/octet-stream")
        request = HttpRequest()
        request.method, request.path, request.path_info = "GET", path, path
        request.META, request.GET = {"QUERY_STRING": query}, QueryDict(query)
        request.user, request.session = self.user, self.session
        request.resolver_match = route = resolve(path)
        try:
            response: HttpResponse = route.func(request, *route.args, **route.kwargs)
        except Http404 as error:  # a dead link on the site is no reason to go without a copy
            return not_found(request, error)
        return response
