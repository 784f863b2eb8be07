"""Finds free slugs."""

import secrets
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

_PLAIN_CHARACTERS = "23456789bcdfghjkmnpqrstvwxz"


def first_free(stem: str, rows: QuerySet[Any]) -> str:
    """Returns the stem, with the lowest number after it that none of the rows has if it needs one."""
    stem = unguessable(stem)
    return first_not_in(stem, set(rows.filter(slug__startswith=stem).values_list("slug", flat=True)))


def unguessable(stem: str, chosen_by: int | None = None) -> str:
    """Adds a random ending on an open site. A number would tell of a stranger's private tournament of that name.

    A stem that is `chosen_by` a user always gets the same ending for them, so a request that comes twice is noticed.
    """
    if not settings.IS_OPEN_SITE:
        return stem
    chance = salted_hmac("tanteo.slug", f"{chosen_by} {stem}").digest() if chosen_by else secrets.token_bytes(8)
    ending = "".join(_PLAIN_CHARACTERS[byte % len(_PLAIN_CHARACTERS)] for byte in chance[:8])
    return f"{stem[:46].strip('-')}-{ending}"


def first_not_in(stem: str, taken: set[str]) -> str:
    candidates = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2)))
    return next(slug for slug in candidates if slug not in taken)
