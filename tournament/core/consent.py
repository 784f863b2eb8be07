"""What an organizer has agreed to lose."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Consent:
    """An organizer's leave to void the play of these matches, given after seeing them listed."""

    actor: str = ""
    matches: Collection[int] = ()  # by id, as a program names them
    shown: Collection[str] = ()  # by fingerprint, as a page does: an id outlasts a change of pairs


NO_CONSENT = Consent()
