"""Sends the queued mail, from a thread of each worker.

A mail is marked as gone once the server has answered and before it is handed over, and is put back only if the server
says that it did not take it. So none goes twice, and one is lost if either side dies in that instant.
"""

import logging
import math
import threading
import time
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException, SMTPSenderRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import DatabaseError, connection
from django.utils import timezone, translation
from django.utils.module_loading import import_string

from tournament.core.selectors.site import has_mail_server
from tournament.core.services.lock import write_lock
from tournament.core.services.mail import Letter, has_news, mail_due
from tournament.core.services.rates import DAY, Rate
from tournament.models import Mail

LOOK_SECONDS = 5
CHORES_SECONDS = 300
MAILS_A_CONNECTION = 50
DEFERRED_FOR = timedelta(minutes=10)
GIVEN_UP_AFTER = timedelta(days=2)
REMEMBERED_FOR = timedelta(days=400)
SENT_TO_AN_ADDRESS = Rate("mails sent", 100, DAY)

logger = logging.getLogger(__name__)


def keep_delivering() -> None:
    if has_mail_server():
        threading.Thread(target=_keep_looking, daemon=True, name="mail").start()


def deliver_mail() -> None:
    """Sends all that is due. It raises `OSError` if the mail server fails, and the rest then stays queued."""
    while due := list(Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")[:MAILS_A_CONNECTION]):
        # It connects even for a mail that turns out to have no reader, or a delay would tell which do have one.
        with get_connection() as server:
            for mail in due:
                _deliver(mail, server)


def do_chores() -> None:
    with write_lock():
        Mail.objects.filter(created_at__lt=timezone.now() - REMEMBERED_FOR).delete()
    mail_due.send_robust(Mail)


def _deliver(mail: Mail, server: BaseEmailBackend) -> None:
    letter = _composed(mail) if mail.created_at > timezone.now() - GIVEN_UP_AFTER else None
    with write_lock():
        if not Mail.objects.filter(pk=mail.pk, due_at=mail.due_at).update(due_at=None) or not letter:
            return
        if not SENT_TO_AN_ADDRESS.take(letter.to.lower()):
            _put_back(mail, DEFERRED_FOR)
            return
    headers = {"Auto-Submitted": "auto-generated"}
    if letter.stop_url:
        headers["List-Unsubscribe"] = f"<{letter.stop_url}>"
    subject = " ".join(letter.subject.split())
    try:
        server.send_messages([EmailMessage(subject, letter.body, to=[letter.to], headers=headers)])
    except SMTPSenderRefused:  # the site's own account is at fault, so every mail waits
        _put_back(mail)
        raise
    except SMTPRecipientsRefused as refusal:
        _refused(mail, min(code for code, _text in refusal.recipients.values()))
    except SMTPResponseException as refusal:
        _refused(mail, refusal.smtp_code)
    except ValueError:
        logger.error("Mail %s has an address that cannot be sent to", mail.pk)


def _composed(mail: Mail) -> Letter | None:
    try:
        with translation.override(mail.language):
            letter: Letter | None = import_string(mail.composer)(*mail.arguments)
    except DatabaseError:
        raise
    except Exception:  # one bad mail must not hold up the rest
        logger.exception("Mail %s could not be written", mail.pk)
        return None
    return letter


def _refused(mail: Mail, code: int) -> None:
    """Tries again later if the refusal is temporary. The server's words are not logged, since they hold the address."""
    if 400 <= code < 500:
        _put_back(mail, DEFERRED_FOR)
    if code == 421:
        raise ConnectionError("it is closing the connection")
    logger.error("The mail server refused mail %s, with code %s", mail.pk, code)


def _put_back(mail: Mail, delay: timedelta | None = None) -> None:
    with write_lock():
        Mail.objects.filter(pk=mail.pk).update(due_at=timezone.now() + delay if delay else mail.due_at)


def _keep_looking() -> None:
    chores_at, pause = -math.inf, 0
    while True:
        has_news.clear()
        try:
            if time.monotonic() - chores_at > CHORES_SECONDS:
                do_chores()
                chores_at = time.monotonic()
            deliver_mail()
        except Exception as error:
            logger.error("Mail could not be sent through %s, and will be tried again: %r", settings.EMAIL_HOST, error)
            connection.close()
            pause = min(2 * pause or 1, 30)
            time.sleep(pause)
        else:
            pause = 0
            has_news.wait(LOOK_SECONDS)
