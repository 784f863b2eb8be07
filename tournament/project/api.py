"""Builds the API from its routers, and gives every error one shape."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from pathlib import Path
from typing import Any

import ninja
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.operation import Operation

from rules_engine.errors import Refusal
from rules_engine.ledger import LaterEntryRefused
from tournament.accounts.api import Bearer, read_as_public
from tournament.core.errors import Problem, storage_problem
from tournament.core.words.games import later_entry_message, refusal_message
from tournament.core.words.masks import mask_reply
from tournament.series.services.hiding import mask_of

ROUTERS = (
    "scoring.pasting.api",
    *("tournament.setup.api", "tournament.stages.api.progress", "tournament.stages.api.standings"),
    *("tournament.hall.api", "tournament.entrants.api", "tournament.stages.api.stages", "tournament.fixtures.api"),
    *("tournament.stages.api.differences", "scoring.sheets.api", "scoring.transfer.api", "scoring.pairs.api"),
    *(
        "tournament.stages.api.adjustments",
        "tournament.series.api",
        "scoring.privacy.api",
        "tournament.history.api",
        "tournament.singles.api",
    ),
    *("tournament.qualifiers.api", "tournament.pages.publishing.api", "scoring.desk.api", "tournament.event.api"),
    *("tournament.pages.public.api", "tournament.pages.hosting.api"),
)


class LocalSwagger(Swagger):
    """Serves the reference with the site's own copy of its files. Without its app, ninja would link to a CDN."""

    template_cdn = str(Path(ninja.__file__).with_name("templates") / Swagger.template)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Names a call by its tag, and not by its module, which may move: generated clients depend on the name."""
        tag = (operation.tags or [""])[0]
        return f"{'scoring' if tag == 'matches' else 'tournament'}_api_{tag}_{operation.view_func.__name__}"


def hiding_players(call: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Takes a series' hidden players out of whatever the public reads of its tournaments."""

    @wraps(call)
    def masking(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = call(request, **kwargs)
        tournament = read_as_public(request)
        return mask_reply(response, mask_of(tournament)) if tournament else response

    return masking


api = Api(title="Tanteo", version="1", auth=Bearer(), docs=LocalSwagger(), urls_namespace="api")
api.add_decorator(hiding_players, mode="view")
for module in ROUTERS:
    api.add_router("", f"{module}.router")


def error_reply(status: int, code: str, message: str, **details: object) -> HttpResponse:
    return JsonResponse({"code": code, "message": message, **details}, status=status)


@api.exception_handler(Problem)
def problem(request: HttpRequest, error: Problem) -> HttpResponse:
    return error_reply(error.status, error.code, error.message, **error.details)


@api.exception_handler(OperationalError)
def storage_failure(request: HttpRequest, error: OperationalError) -> HttpResponse:
    return problem(request, storage_problem(error))


@api.exception_handler(Refusal)
def refusal(request: HttpRequest, error: Refusal) -> HttpResponse:
    details = {"rule": error.rule, "params": error.params}
    return error_reply(HTTPStatus.UNPROCESSABLE_ENTITY, error.code, refusal_message(error), **details)


@api.exception_handler(LaterEntryRefused)
def later_entry(request: HttpRequest, error: LaterEntryRefused) -> HttpResponse:
    details = {"rule": error.refusal.rule, "entry": error.number}
    return error_reply(HTTPStatus.UNPROCESSABLE_ENTITY, error.refusal.code, later_entry_message(error), **details)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    fields = {".".join(map(str, each["loc"][2:] or each["loc"])): each["msg"] for each in error.errors[:20]}
    message = _("These fields are missing or not valid: %(fields)s.") % {"fields": ", ".join(fields)}
    return error_reply(HTTPStatus.UNPROCESSABLE_ENTITY, "invalid", message, fields=fields)


@api.exception_handler(AuthenticationError)
def unauthenticated(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = error_reply(HTTPStatus.UNAUTHORIZED, "unauthorized", _("This call needs a valid API token."))
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return error_reply(error.status_code, "bad_request", _("The request's body is not JSON that can be read."))


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return error_reply(HTTPStatus.NOT_FOUND, "not_found", _("There is no such tournament, stage, pair or match."))
