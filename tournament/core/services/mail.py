"""Queues the site's mail. `mail_delivery.py` sends it, so that no request waits on a mail server.

    def reminder(match_id: int) -> Letter | None: ...

    queue_mail(reminder, match.pk, key=f"reminder {match.calendar_id}")

The composer is called as the mail leaves. It reads the address and the names then, and returns None if there is no
longer anybody or anything to tell.
"""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournament.core.errors import TooMany
from tournament.core.selectors.site import has_mail_server
from tournament.core.services.lock import write_lock
from tournament.core.services.rates import Rate, network_of
from tournament.models import Mail
from tournament.models.revocation import digest_of

LATE_AFTER = timedelta(seconds=10)
ASKED_FOR_AN_ADDRESS = Rate("mails to an address", 5)
ASKED_FROM_A_NETWORK = Rate("mails from a network", 100)  # a hall's pairs share one

# Sent every few minutes by each worker of a site that has a mail server, for mail that the clock brings on.
mail_due = Signal()
has_news = threading.Event()

_is_silenced = ContextVar("is_silenced", default=False)


class Letter(NamedTuple):
    to: str
    subject: str
    body: str
    stop_url: str = ""  # where its reader stops such mails


def queue_mail(composer: Callable[..., Letter | None], *arguments: object, key: str = "", language: str = "") -> None:
    """Queues a mail, as part of the caller's transaction. One with a `key` is queued only once.

    The composer is a module's function. Its arguments are stored as JSON: give it ids, never names or addresses.
    """
    if not has_mail_server() or _is_silenced.get():
        return
    mail = Mail(
        key=digest_of(key or secrets.token_hex()),
        composer=f"{composer.__module__}.{composer.__qualname__}",
        arguments=list(arguments),
        language=language or get_language() or settings.LANGUAGE_CODE,
        due_at=timezone.now(),
    )
    with write_lock():
        Mail.objects.bulk_create([mail], ignore_conflicts=True)
        transaction.on_commit(has_news.set)


@contextmanager
def without_mail() -> Iterator[None]:
    """Drops whatever is queued inside it."""
    token = _is_silenced.set(True)
    try:
        yield
    finally:
        _is_silenced.reset(token)


def check_may_ask_for_mail(email: str, client: str) -> None:
    """Limits the mails that a visitor at the IP address `client` can have sent to an address that they typed."""
    with write_lock():
        if not (ASKED_FROM_A_NETWORK.take(network_of(client)) and ASKED_FOR_AN_ADDRESS.take(email.lower())):
            raise TooMany("too_many_mails", _("Too many e-mails have been asked for. Try again in an hour."))


def is_mail_late() -> bool:
    return has_mail_server() and Mail.objects.filter(due_at__lt=timezone.now() - LATE_AFTER).exists()
