"""Holds the middleware that applies to every page."""

import logging
import sys
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults

from tournament.core.errors import Problem, TooLarge, storage_problem
from tournament.core.views.failures import problem_page
from tournament.project.first_visit import add_fonts_on_arrival, fonts_hash
from tournament.server.limits import largest_body

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; font-src 'self' data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


logger = logging.getLogger(__name__)


def health_at_any_host(get_response: View) -> View:
    """Answers /healthz at any host, since a load balancer asks by address.

    The answer holds no link, so the host cannot matter.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware


def api_urlconf(get_response: View) -> View:
    """Routes a request under /api/ by the API's URLconf."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/api/"):
            request.urlconf = "tournament.project.api_urls"
        return get_response(request)

    return middleware


class CompressionMiddleware(GZipMiddleware):
    """Leaves archives, fonts and pictures as they are. They are large, and would shrink no further."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_packed = response.get("Content-Type") in ("application/zip", "font/woff2", "image/png", "image/jpeg")
        return response if is_packed else super().process_response(request, response)


def content_security_policy(get_response: View) -> View:
    """Sets the policy, and adds the one inline style that it allows."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        add_fonts_on_arrival(request, response)
        response.headers.setdefault("Content-Security-Policy", f"{POLICY}; style-src 'self' {fonts_hash()}")
        return response

    return middleware


def body_limit(get_response: View) -> View:
    """Refuses by the declared length, before anything is read: Django's own limit leaves files out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        declared = request.META.get("CONTENT_LENGTH") or "0"
        length = int(declared) if declared.isdecimal() else 0
        is_large = length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if is_large and (length > largest_body(request.META) or not request.user.is_authenticated):
            return problem_page(request, TooLarge("too_large", _("The request is too large.")))
        return get_response(request)

    return middleware


class ErrorPageMiddleware(MiddlewareMixin):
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


def server_error(request: HttpRequest) -> HttpResponse:
    """Serves the 500 page.

    It explains a database that failed in a middleware, or while the page that says so was drawn.
    """
    error = sys.exception()
    if not isinstance(error, OperationalError):
        return defaults.server_error(request)
    request.user = AnonymousUser()  # who it is cannot be looked up
    return problem_page(request, storage_problem(error))
