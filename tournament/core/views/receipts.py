"""Makes every form count once. Sent again unchanged, it is answered as it was the first time."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage, Message
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.core.errors import Gone, Problem, storage_problem
from tournament.core.services import receipts
from tournament.core.views.failures import FORM_ID, posted_fields, problem_page
from tournament.models import FormReceipt

# Their answers set a cookie, which a browser drops with the first of two answers. Twice does no harm there.
REPEATABLE = ("login", "logout")
LOOKS_AT_THE_FIRST, SECONDS_BETWEEN_LOOKS = 20, 0.05
PREVIEW = "#preview"  # a form that leads to one is sent on to it, since it holds the text to be read
REFRESH_SECONDS = 2
MAX_WORK_TIME = timedelta(minutes=10)


class FormReceiptMiddleware:
    """Makes a form count once. A form that worked ends in a redirect with no error, and any other may be sent again."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if key := request.META.get("tanteo.receipt"):
            notices = _notices(request)[request.META["tanteo.earlier_notices"] :]
            has_worked = isinstance(response, HttpResponseRedirect) and all(
                each.level < messages.ERROR for each in notices
            )
            with suppress(Problem, OperationalError):  # the answer matters more; a repeat is then asked to check
                if has_worked:
                    receipts.settle(key, response["Location"], [(each.level, _html(each)) for each in notices])
                else:
                    receipts.release(key)
        return response

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        if request.method != "POST" or not request.resolver_match or request.resolver_match.url_name in REPEATABLE:
            return None
        if request.path.startswith("/api/") or FORM_ID not in request.POST:
            return None
        try:
            return _claim(request, _key_of(request))
        except OperationalError as error:
            problem = storage_problem(error)
            return None if problem.code == "disk_full" else problem_page(request, problem)  # a backup is still taken
        except Problem as problem:
            return problem_page(request, problem)


@require_safe
@never_cache
def outcome(request: HttpRequest, key: str) -> HttpResponse:
    """Serves the page on which a second click waits for long work that the first one began."""
    receipt = FormReceipt.objects.filter(key=key).first()
    if receipt and receipt.location:
        return _as_before(request, receipt)
    if receipt is None:
        raise Gone("not_saved", _("That was not saved. Go back and send it once more, to see why."))
    if timezone.now() - receipt.created_at > MAX_WORK_TIME:
        raise Gone("unknown", _("It is not known whether that was saved. Check, before you open the form again."))
    response = render(request, "forms/waiting.html", {"title": _("Still working on it")}, status=HTTPStatus.ACCEPTED)
    response["Refresh"] = str(REFRESH_SECONDS)
    return response


def _claim(request: HttpRequest, key: str) -> HttpResponse | None:
    for _look in range(LOOKS_AT_THE_FIRST):
        receipt = FormReceipt.objects.filter(key=key).first()
        if receipt and receipt.location:
            return _as_before(request, receipt)
        if receipt is None and receipts.claim(key):
            request.META |= {"tanteo.receipt": key, "tanteo.earlier_notices": len(_notices(request))}
            return None
        time.sleep(SECONDS_BETWEEN_LOOKS)
    return redirect("form_outcome", key)


def _key_of(request: HttpRequest) -> str:
    """Returns a digest of a form and all that it holds.

    A form that is changed and sent again, as after Back, is a new one.
    """
    digest = hashlib.sha256(ascii((request.POST[FORM_ID], request.path, posted_fields(request))).encode())
    for _name, files in request.FILES.lists():
        for file in files:
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()


def _as_before(request: HttpRequest, receipt: FormReceipt) -> HttpResponse:
    waiting = {_html(each) for each in _notices(request)}
    for level, html in receipt.notices:
        if html not in waiting:
            messages.add_message(request, level, mark_safe(html))
    is_sent_on = request.method == "POST" and receipt.location.endswith(PREVIEW)
    return HttpResponseRedirect(receipt.location, preserve_request=is_sent_on)


def _notices(request: HttpRequest) -> list[Message]:
    """Returns the messages that wait to be shown, without using them up."""
    storage = messages.get_messages(request)
    assert isinstance(storage, BaseStorage)
    was_used, notices = storage.used, list(storage)
    storage.used = was_used
    return notices


def _html(notice: Message) -> str:
    return str(conditional_escape(notice.message))
