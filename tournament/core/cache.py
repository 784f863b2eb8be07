"""Keeps what is costly to work out in a process's memory, within a number of bytes. It is never the only copy."""

import gc
import math
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any, Generic, TypeVar

from cachetools import TTLCache
from django.db.models import Model

from tournament.core.services.lock import is_locked
from tournament.models import Tournament

BYTES_AN_ENTRY = 1000  # for its key and its bookkeeping
BYTES_A_ROW = 3000
_SHARED = (type, ModuleType, FunctionType, Enum)  # they stay in memory whether or not a cached value refers to them

Value = TypeVar("Value")

_is_off = ContextVar("caches_off", default=False)


@contextmanager
def caches_off() -> Iterator[None]:
    """Switches every cache off, so that a test can compare a page with its cached self."""
    token = _is_off.set(True)
    try:
        yield
    finally:
        _is_off.reset(token)


class MemoryCache(Generic[Value]):
    """Holds values up to a size, and drops those used least recently. Its user checks that a value is still true."""

    def __init__(self, megabytes: float, seconds: float = math.inf) -> None:
        self._entries: TTLCache[Hashable, tuple[Value, int]] = TTLCache(
            megabytes * 2**20, seconds, getsizeof=lambda entry: entry[1]
        )
        self._lock = threading.Lock()

    @property
    def size(self) -> float:
        """Returns the bytes that it holds."""
        return self._entries.currsize

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            entry = self._entries.get(key)
        return entry[0] if entry and not _is_off.get() else None

    def set(self, key: Hashable, value: Value, size: int) -> None:
        """Stores a value of so many bytes. A vast one counts as half the cache, so that it leaves room for others."""
        if not _is_off.get():
            with self._lock:
                self._entries[key] = value, min(size + BYTES_AN_ENTRY, int(self._entries.maxsize) // 2)

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


def size_of(value: object) -> int:
    """Returns roughly the bytes of a value and of all that it refers to. A model counts as one row."""
    total, found = 0, [value]
    seen: set[int] = set()
    while found:
        new = {id(each): each for each in found if id(each) not in seen and not isinstance(each, _SHARED)}
        seen.update(new)
        plain = [each for each in new.values() if not isinstance(each, Model)]
        total += sum(map(sys.getsizeof, plain)) + BYTES_A_ROW * (len(new) - len(plain))
        found = gc.get_referents(*plain)
    return total


# Every `RevisionCache` keeps its values here. They expire in case the database is changed by hand.
_by_revision: MemoryCache[tuple[Hashable, Any]] = MemoryCache(megabytes=96, seconds=300)


class RevisionCache(Generic[Value]):
    """Caches a value until the tournament's draw, results or settings change.

        _queues: RevisionCache[dict[int, int]] = RevisionCache()
        places = _queues.get(tournament, lambda: places_in_queue(tournament))

    A value is checked against `outline_revision` as the request read it. Under a write lock nothing is read from the
    cache or stored in it, so a write never rests on it and a rollback leaves nothing behind.
    """

    def __init__(self, size_of: Callable[[Value], int] = size_of) -> None:
        """Takes a function that estimates a value's bytes, where the value is very large or grows as it is used."""
        self._size_of = size_of

    def get(
        self, tournament: Tournament, work_out: Callable[[], Value], variant: Hashable = None, version: Hashable = None
    ) -> Value:
        """Returns the cached value, or calls `work_out`.

        Each `variant`, such as a language, has a value of its own. A new `version` replaces the value, as a new
        revision does: it is for whatever else the value depends on, such as a running score.
        """
        if is_locked():
            return work_out()
        key, stamp = (self, tournament.pk, tournament.created_at, variant), (tournament.outline_revision, version)
        entry = _by_revision.get(key)
        if entry is None or entry[0] != stamp:
            entry = stamp, work_out()
            _by_revision.set(key, entry, self._size_of(entry[1]))
        value: Value = entry[1]
        return value
