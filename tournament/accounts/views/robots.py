"""Tells search engines to leave out what is unlisted or private."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from tournament.accounts.selectors import NOT_INDEXED

View = Callable[[HttpRequest], HttpResponse]


def robots_middleware(get_response: View) -> View:
    """Sets a header, which unlike a page's own tag reaches files and the API too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.META.get(NOT_INDEXED):
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware
