"""Manages organizers' accounts and API tokens."""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from axes.utils import reset
from django.conf import settings
from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournament.accounts.selectors import login_key, site_owner, site_settings, token_digest
from tournament.accounts.services.quotas import NEW_KEYS, check_rate
from tournament.core.errors import Forbidden, Problem, TooMany
from tournament.core.services.lock import write_lock
from tournament.core.services.rates import Rate
from tournament.models import ApiToken, SiteSettings
from tournament.rosters.names import search_key

FIRST_USERNAME = "organizador"
PASSWORD_CHECKS = Rate("password checks", 10, timedelta(minutes=15))


def ensure_site_owner() -> User:
    """Returns the site's owner, who is made if there is none.

    There is no default password: a new owner has none until the set-up link sets it.
    """
    with write_lock():
        return site_owner() or User.objects.create_superuser(FIRST_USERNAME)


@contextmanager
def site_lock() -> Iterator[None]:
    """Keeps other writers from what must be unique on the whole site, such as names and addresses."""
    with write_lock():
        SiteSettings.objects.select_for_update().get_or_create(pk=site_settings().pk)
        yield


def check_username(username: str, user_id: int | None) -> None:
    """Refuses a name that reads like another's.

    The audit trail knows organizers by their names, so none may pass for another.
    """
    others = (name for pk, name in User.objects.values_list("pk", "username") if pk != user_id)
    if search_key(username) in map(search_key, others):
        raise Problem("username_taken", _("Another organizer has that name, or one that reads the same."))
    if "@" in username and settings.IS_OPEN_SITE:
        raise Problem(
            "username_is_an_address", _("Other organizers can see your name, so leave your e-mail out of it.")
        )
    alphabets = {unicodedata.name(letter, "").partition(" ")[0] for letter in username}
    if "LATIN" in alphabets and alphabets & {"CYRILLIC", "GREEK"}:
        raise Problem("username_mixed", _("Write the name in one alphabet."))


def check_own_password(user: User, password: str) -> None:
    """Refuses a step unless it comes with the password, which a borrowed phone or a leaked token must not guess."""
    if not PASSWORD_CHECKS.take(user.pk):
        raise TooMany("locked_out", _("Your password has been tried too many times. Wait 15 minutes."))
    if not user.check_password(password):
        raise Forbidden("wrong_password", _("That is not your password."))


def lift_lockouts(user: User) -> None:
    for typed in filter(None, (user.get_username(), user.email)):
        reset(username=login_key(typed))


def change_password(user: User, password: str, *, keep_tokens: bool = False) -> None:
    """Sets a password and revokes the user's API tokens, since whoever knew the old one may have made some."""
    user.set_password(password)
    with write_lock():
        user.save(update_fields=["password"])
        user.registrations.all().delete()
        if not keep_tokens:
            user.api_tokens.all().delete()


def create_token(user: User, name: str, form_id: str = "") -> str:
    """Makes a token and returns it.

    The only time that the token itself is seen. No receipt may hold it, so a form sent twice derives it again.
    """
    derived = salted_hmac("tanteo.token", f"{user.pk}:{form_id}:{name}", algorithm="sha256").hexdigest()
    token = f"tanteo_{derived if form_id else secrets.token_urlsafe(32)}"
    with write_lock():
        check_rate(user, NEW_KEYS)
        ApiToken.objects.get_or_create(user=user, name=name, digest=token_digest(token))
    return token


def revoke_token(user: User, token_id: int) -> None:
    with write_lock():
        user.api_tokens.filter(pk=token_id).delete()


def allow_friendlies(allowed: bool) -> None:
    with write_lock():
        site = site_settings()
        site.allows_friendlies = allowed
        site.save()
