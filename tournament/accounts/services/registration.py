"""Registers organizers, confirms their addresses and lets them ask for a new password.

Each request does the same work whether or not the address has an account. Only the mail differs.
"""

from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.accounts.selectors import REGISTRATION_LIFE, open_registrations, user_with_email
from tournament.accounts.services import letters
from tournament.accounts.services.accounts import check_username, site_lock
from tournament.core.errors import Conflict, TooMany
from tournament.core.services.lock import write_lock
from tournament.core.services.mail import check_may_ask_for_mail, queue_mail
from tournament.core.services.rates import Rate, network_of
from tournament.models import Registration

REGISTRATIONS = Rate("registrations", 30)


def ask_to_confirm(registration: Registration, client: str) -> None:
    """Stores a registration that came from the IP address `client`, and mails its link."""
    with write_lock():
        if not REGISTRATIONS.take(network_of(client)):
            message = _("Too many accounts have been asked for from here. Try again in an hour.")
            raise TooMany("too_many_registrations", message)
        check_may_ask_for_mail(registration.email, client)
        registration.save()
        queue_mail(letters.confirmation, registration.pk)


def confirm(registration: Registration, username: str) -> User:
    """Makes the account, or gives an existing one its address. The link works once."""
    with site_lock():
        if not open_registrations().filter(pk=registration.pk).exists() or user_with_email(registration.email):
            raise link_is_spent()
        user = registration.user or User(username=username, password=registration.password)
        if user.pk is None:
            check_username(username, None)
        user.email = registration.email
        user.save(update_fields=["email"] if user.pk else None)
        (Registration.objects.filter(email=user.email) | user.registrations.all()).delete()
    return user


def ask_for_a_new_password(email: str, client: str) -> None:
    with write_lock():
        check_may_ask_for_mail(email, client)
        user = user_with_email(email)
        queue_mail(letters.new_password, user and user.pk)


def forget_expired() -> None:
    """Deletes old registrations, and old sessions, which hold the address that a visitor typed."""
    with write_lock():
        SessionStore.clear_expired()
        Registration.objects.filter(created_at__lte=timezone.now() - REGISTRATION_LIFE).delete()


def link_is_spent() -> Conflict:
    return Conflict("link_used", _("This link has been used or has expired. Log in, or ask for another."))
