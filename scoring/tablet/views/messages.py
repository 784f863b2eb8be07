"""Takes the body that a tablet's script sends, and answers it."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from rules_engine.screen.questions import as_json
from tournament.core.errors import Unreadable

MAX_MESSAGE_BYTES = 2 * 1024 * 1024


def body_of(request: HttpRequest) -> bytes:
    if request.content_type != "application/json" or len(request.body) > MAX_MESSAGE_BYTES:
        raise unreadable()
    return request.body


def unreadable() -> Unreadable:
    return Unreadable("bad_request", _("What was sent is too large or cannot be read. Go back and try again."))


def reply(values: object) -> HttpResponse:
    return HttpResponse(as_json(values).encode(errors="replace"), content_type="application/json")
