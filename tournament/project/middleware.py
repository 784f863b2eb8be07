"""What applies to every page."""

import logging
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from scoring.exports.reading import MOST_BYTES
from tournament.errors import Problem, TooLarge, storage_problem
from tournament.views.failures import problem_page

View = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

FORM_OVERHEAD = 64 * 1024

logger = logging.getLogger(__name__)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def body_limit(get_response: View) -> View:
    """Refuses by the declared length, before anything is read: Django's own limit leaves files out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        declared = request.META.get("CONTENT_LENGTH") or "0"
        is_import = request.path == "/import/" and request.user.is_authenticated
        limit = MOST_BYTES + FORM_OVERHEAD if is_import else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if declared.isdecimal() and int(declared) > limit:
            return problem_page(request, TooLarge("too_large", _("The request is too large.")))
        return get_response(request)

    return middleware


class FailurePages(MiddlewareMixin):
    """Turns a problem that no view handled into a page that says what happened."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, OperationalError):
            logger.error("The database could not be used: %s", exception)
            exception = storage_problem(exception)
        return problem_page(request, exception) if isinstance(exception, Problem) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED or not request.path.startswith("/api/"):
            return response
        error = {"code": "method_not_allowed", "message": _("That address does not take this method.")}
        return JsonResponse(error, status=response.status_code, headers={"Allow": response.get("Allow", "")})
