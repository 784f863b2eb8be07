"""Lets browsers keep a response for good."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

A_YEAR = 365 * 24 * 3600
_MARK = "X-Keep"


def keep_for_ever(response: HttpResponse, *, is_private: bool = False) -> HttpResponse:
    """Marks a response to be cached for a year.

    Only Reload asks for a private one again. The address of any other must change with its contents.
    """
    response[_MARK] = f"private, max-age={A_YEAR}" if is_private else f"public, max-age={A_YEAR}, immutable"
    return response


def keeping(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Sets the headers of a response that is kept for ever.

    It stands outside the session's and the language's middleware, since a kept page must still open once a cookie has
    changed.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if _MARK in response:
            response["Cache-Control"] = response[_MARK]
            for header in (_MARK, "Vary", "Expires"):
                del response[header]
        return response

    return middleware
