"""Refuses a write if what its sender saw, which it carries as a fingerprint, is no longer so."""

from collections.abc import Collection
from hashlib import blake2b

from django_stubs_ext import StrOrPromise

from tournament.core.errors import Stale
from tournament.core.services.lock import require_lock

FINGERPRINT_BYTES = 8

# What a sender agreed to: the fingerprints of the questions answered, or a program's yes or no to whatever it is.
Confirmed = Collection[str] | bool


def fingerprint(*shown: object) -> str:
    """Returns a short digest of plain values. `QualifierSource.kept` stores one, so the recipe must not change."""
    return blake2b(repr(shown).encode(), digest_size=FINGERPRINT_BYTES).hexdigest()


def check_seen(seen: object, present: object, message: StrOrPromise) -> None:
    """Raises `Stale` if the sender saw something else than `present`, which must have been read under the lock.

    A sender that says nothing, with None, is not checked.
    """
    if seen is None:
        return
    require_lock()
    if seen != present:
        raise Stale(str(message))


def is_confirmed(confirmed: Confirmed, shown: str) -> bool:
    """Returns whether the sender agreed to the question that has this fingerprint."""
    return confirmed if isinstance(confirmed, bool) else shown in confirmed
