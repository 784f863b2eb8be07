"""Tells how far an organizer's long work has got, for the bar on the page that waits for it.

Only the worker that has the request knows: if another is asked, the bar stays as it was.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

_shares: dict[int | None, float] = {}  # by user, from 0 to 1


@contextmanager
def reporting_progress(request: HttpRequest) -> Iterator[Callable[[float], None]]:
    try:
        yield partial(_shares.__setitem__, request.user.pk)
    finally:
        _shares.pop(request.user.pk, None)


@login_required
@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"share": _shares.get(request.user.pk)})
