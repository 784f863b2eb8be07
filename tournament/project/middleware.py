"""What applies to every page."""

import logging
from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from tournament.errors import Problem, storage_problem
from tournament.views.failures import problem_page

View = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

logger = logging.getLogger(__name__)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class FailurePages(MiddlewareMixin):
    """Turns a problem that no view handled into a page that says what happened."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, OperationalError):
            logger.error("The database could not be used: %s", exception)
            exception = storage_problem(exception)
        return problem_page(request, exception) if isinstance(exception, Problem) else None
