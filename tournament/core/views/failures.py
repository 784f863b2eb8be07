"""Serves the error pages. Each says what to do next."""

import re
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournament.core.errors import Forbidden, Gone, Problem, TooMany, Unreadable

FORM_ID = "form_id"
_NOT_SENT_AGAIN = re.compile(f"csrf.*|.*password.*|{FORM_ID}")


def problem_page(request: HttpRequest, problem: Problem, *, can_retry: bool = False) -> HttpResponse:
    """Says what went wrong, as a page or as JSON.

    A form that failed through no fault of its own can be sent again from here.
    """
    if request.path.startswith("/api/") or request.headers.get("Accept") == "application/json":
        return JsonResponse({"code": problem.code, "message": problem.message}, status=problem.status)
    can_retry |= request.method == "POST" and problem.status == HTTPStatus.SERVICE_UNAVAILABLE
    context = {"message": problem.message, "resend": posted_fields(request) if can_retry else None}
    response = render(request, "problem.html", context, status=problem.status)
    if "HX-Request" in request.headers:  # the page that asked shows it in place of "no connection"
        response["X-Reason"] = quote(problem.message)
    return response


def posted_fields(request: HttpRequest) -> list[tuple[str, str]]:
    lists = request.POST.lists()
    return [(name, value) for name, values in lists for value in values if not _NOT_SENT_AGAIN.fullmatch(name)]


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("There is no such page, or it is private. Check the address, or log in.")
    if "HX-Request" in request.headers:
        message = _("This page no longer updates: what it shows has been made private, taken back or deleted.")
    return problem_page(request, Gone("not_found", message))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("What was sent is too large or cannot be read. Go back and try again.")
    return problem_page(request, Unreadable("bad_request", message))


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answers a form whose CSRF token has died, as after a login in another tab.

    What was typed is offered again only if it came from this site.
    """
    message = _("The form had expired, or cookies are off. Nothing was saved.")
    return problem_page(request, Forbidden("csrf", message), can_retry=is_from_this_site(request))


def is_from_this_site(request: HttpRequest) -> bool:
    return request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"


def locked_out(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
    message = _("Too many wrong passwords. Wait 15 minutes, or choose a new password as the login page says.")
    return problem_page(request, TooMany("locked_out", message))
