"""Lets a browser show a response again without asking, so that it opens with no connection."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

A_YEAR = 365 * 24 * 3600
_MARK = "X-Keep"


def cache_for_ever(response: HttpResponse, *, is_private: bool = False) -> HttpResponse:
    """Marks a response to be cached for a year.

    Only Reload asks for a private one again. The address of any other must change with its contents.
    """
    response[_MARK] = f"private, max-age={A_YEAR}" if is_private else f"public, max-age={A_YEAR}, immutable"
    return response


class CacheControlMiddleware(MiddlewareMixin):
    """Applies `cache_for_ever`. It wraps the session's middleware and the language's, to undo their `Vary`: a cached
    page must still open once a cookie has changed.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _MARK in response:
            response["Cache-Control"] = response[_MARK]
            for header in (_MARK, "Vary", "Expires"):
                del response[header]
        return response
