"""What an organizer has agreed to lose."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Consent:
    """An organizer's leave to void the play of these matches, given after seeing them listed."""

    actor: str = ""
    matches: Collection[int] = ()


NO_CONSENT = Consent()
