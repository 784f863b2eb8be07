"""Organizers' accounts and API tokens."""

import secrets

from django.contrib.auth.models import User

from tournament.models import ApiToken
from tournament.selectors.access import site_owner, site_settings, token_digest
from tournament.services.lock import writing

FIRST_USERNAME = "organizador"


def ensure_site_owner() -> User:
    """There is no default password: a new owner has none until the set-up link sets it."""
    with writing():
        return site_owner() or User.objects.create_superuser(FIRST_USERNAME)


def create_token(user: User, name: str) -> str:
    """The only time that the token itself is seen."""
    token = f"tanteo_{secrets.token_urlsafe(32)}"
    with writing():
        ApiToken.objects.create(user=user, name=name, digest=token_digest(token))
    return token


def revoke_token(user: User, token_id: int) -> None:
    with writing():
        user.api_tokens.filter(pk=token_id).delete()


def allow_friendlies(allowed: bool) -> None:
    with writing():
        site = site_settings()
        site.allows_friendlies = allowed
        site.save()
