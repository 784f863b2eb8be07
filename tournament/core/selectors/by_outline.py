"""What is worked out from a revision of a tournament, once for all who look at it.

For what the public reads, and nothing else: a write or an organizer's page makes its own `Progress`.
"""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import TTLCache

from tournament.models import Tournament

KEPT_SECONDS = 300  # in case the database is changed by hand

Value = TypeVar("Value")


class ByOutline(Generic[Value]):
    """For what shows no running score. It is checked against the tournament as the request has just read it."""

    def __init__(self, most: int, size_of: Callable[[Value], int] = lambda _value: 1) -> None:
        """Keeps `most` values or, given their sizes, that many bytes."""
        self._kept: TTLCache[Hashable, tuple[int, Value]] = TTLCache(
            most, KEPT_SECONDS, getsizeof=lambda kept: min(size_of(kept[1]), most)
        )
        self._lock = threading.Lock()

    def get(self, tournament: Tournament, work_out: Callable[[], Value], variant: Hashable = None) -> Value:
        key = tournament.pk, tournament.created_at, variant
        with self._lock:
            kept = self._kept.get(key)
        if kept is None or kept[0] != tournament.outline_revision:
            kept = tournament.outline_revision, work_out()
            with self._lock:
                self._kept[key] = kept
        return kept[1]
