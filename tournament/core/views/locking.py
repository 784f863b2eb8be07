"""Runs a view that was sent a form under the lock, so that what it reads is still true when it writes."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.messages.middleware import MessageMiddleware
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tournament.core.services.lock import locked_row, write_lock
from tournament.models import Tournament

View = Callable[..., HttpResponse]


def under_lock(view: View) -> View:
    """Gives the view of a POST its tournament or series as it is under the lock, and holds that until it returns.

        @organizer_page
        @under_lock
        def settings_page(request, tournament): ...

    A view needs it if its form opens with stored values, or if it asks a question that depends on what is stored.
    Judges wait meanwhile, so it does not suit a view that does long work.
    """

    @wraps(view)
    def guarded(request: HttpRequest, *rows: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, *rows, **kwargs)
        try:
            if not rows:  # it is about the site, or about what does not exist yet
                with write_lock():
                    return view(request, **kwargs)
            with locked_row(*rows) as stored:
                zone = stored.zone if isinstance(stored, Tournament) else timezone.get_current_timezone()
                with timezone.override(zone):
                    return view(request, stored, **kwargs)
        except OperationalError:
            MessageMiddleware(view).process_request(request)  # drops a “Saved.” whose commit then failed
            raise

    return guarded
