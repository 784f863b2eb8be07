"""Suspends accounts and tournaments, and lifts that. A suspended tournament is private, and its links are shut."""

from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils.translation import gettext as _

from tournament.accounts.selectors import left_without, site_owner
from tournament.core.errors import Forbidden
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock, write_lock
from tournament.models import Tournament
from tournament.models.revocation import record_revoked, suspension


def suspend_tournament(tournament: Tournament, actor: str, with_account: User | None = None) -> None:
    with tournament_lock(tournament, even_archived=True):
        stored = Tournament.objects.filter(pk=tournament.pk)
        if stored.filter(is_suspended=False).update(
            is_suspended=True, was_public=F("is_public"), is_public=False, suspended_with=with_account
        ):
            record_revoked([suspension(tournament)])
            audit(tournament, actor, "site_suspended")
        elif with_account is None:
            stored.update(suspended_with=None)


def reinstate_tournament(tournament: Tournament, actor: str) -> None:
    with tournament_lock(tournament, even_archived=True):
        suspended = Tournament.objects.filter(pk=tournament.pk, is_suspended=True)
        if suspended.update(is_suspended=False, is_public=F("was_public"), was_public=False, suspended_with=None):
            audit(tournament, actor, "site_reinstated")


def suspend_account(user: User, actor: str) -> None:
    """Ends its sessions, tokens and invitations, and suspends each tournament that has no other active organizer."""
    if user == site_owner():
        raise Forbidden("site_owner", _("The account of the site's owner cannot be suspended or deleted."))
    sessions = _sessions_of(user)
    with write_lock():
        user.is_active = False
        User.objects.filter(pk=user.pk).update(is_active=False)
        for rows in (user.api_tokens, user.invitations, user.registrations, Session.objects.filter(pk__in=sessions)):
            rows.all().delete()
        record_revoked([suspension(user), *sessions])
        for tournament in left_without(user, User.objects.filter(is_active=True)).order_by("pk"):
            suspend_tournament(tournament, actor, user)


def reinstate_account(user: User, actor: str) -> None:
    with write_lock():
        User.objects.filter(pk=user.pk).update(is_active=True)
        for tournament in Tournament.objects.filter(suspended_with=user).order_by("pk"):
            reinstate_tournament(tournament, actor)


def _sessions_of(user: User) -> list[str]:
    store = SessionStore()
    stored = Session.objects.values_list("pk", "session_data").iterator()
    return [key for key, data in stored if store.decode(data).get("_auth_user_id") == str(user.pk)]
