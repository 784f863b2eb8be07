"""Defines the consent that an organizer gives before play is voided."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Consent:
    """Holds the matches whose play an organizer has agreed to void, after seeing them listed."""

    actor: str = ""
    matches: Collection[int] = ()  # by id, as a program names them
    shown: Collection[str] = ()  # by fingerprint, as a page does: an id outlasts a change of pairs


NO_CONSENT = Consent()
