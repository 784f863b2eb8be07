"""The locks that every write takes, so that two changes to one tournament never interleave.

A write that needs several takes the series' first, and then its tournaments' in the order of their ids.
"""

import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from types import MappingProxyType
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Gone, Unavailable
from tournament.models import Match, Series, Stage, Tournament

MAX_WAIT_SECONDS = 20

# Every entry runs it, and the ORM would take far longer to build it than the database to run it.
_RAISE_REVISIONS = (
    f"UPDATE {Tournament._meta.db_table} SET revision = revision + %s, outline_revision = outline_revision + %s "
    "WHERE id = %s AND (%s OR NOT is_archived)"
)

# Sent with `tournament` and `scored`, as the last step under the lock of a write that can alter who goes on.
tournament_changed = Signal()


@dataclass(slots=True)
class _Changes:
    """Records what has been done under a tournament's lock."""

    is_more_than_a_score: bool = False
    scored: Stage | None = None  # in which a result was entered or undone


# SQLite's own wait polls, so under load a writer can starve for seconds. This queues them instead.
_sqlite_writer = threading.RLock()
_is_held = ContextVar("is_held", default=False)
_locked: ContextVar[Mapping[int, _Changes]] = ContextVar("locked", default=MappingProxyType({}))  # by tournament

Lockable = TypeVar("Lockable", Tournament, Series)


@contextmanager
def tournament_lock(tournament: Tournament, *, score_only: bool = False, even_archived: bool = False) -> Iterator[None]:
    """Opens a transaction in which nobody else writes to the tournament. Read what you rely on inside it.

    It locks by raising the revision, since `select_for_update` does nothing on SQLite. It can be nested. As the
    outermost one ends, the drafts that the write has outdated are drawn again, so no service has to ask for that.
    `score_only` spares a running score that work, and leaves the outline's revision as it is.
    """
    with write_lock():
        if not _raise_revisions(tournament.pk, 1, 0 if score_only else 1, even_archived=even_archived):
            raise Conflict("archived", _("This tournament is archived. Reopen it in its settings to change it."))
        outer = _locked.get()
        changes = outer.get(tournament.pk) or _Changes()
        changes.is_more_than_a_score |= not score_only
        token = _locked.set({**outer, tournament.pk: changes})
        try:
            yield
            if changes.is_more_than_a_score and tournament.pk not in outer:
                tournament_changed.send(Tournament, tournament=tournament, scored=changes.scored)
        finally:
            _locked.reset(token)


def mark_outline_changed(tournament_id: int) -> None:
    """Says that a `score_only` write has changed more than a running score, so that cached pages are drawn again."""
    _raise_revisions(tournament_id, 0, 1, even_archived=True)


def mark_result_changed(match: Match) -> None:
    """Says that a write under the tournament's lock has entered, changed or undone a match's result."""
    changes = _locked.get()[match.tournament_id]
    changes.is_more_than_a_score, changes.scored = True, match.stage


@contextmanager
def write_lock() -> Iterator[None]:
    """Opens a transaction that writes, for what belongs to no tournament. On SQLite it first waits its turn."""
    with _turn_to_write() if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        before = _is_held.set(True)
        try:
            yield
        finally:
            _is_held.reset(before)


def is_locked() -> bool:
    return _is_held.get()


def require_lock() -> None:
    """Fails outside a lock, where a check could pass and be untrue by the time of the write."""
    if not is_locked():
        raise RuntimeError("This must run under the lock: see `under_lock` and `tournament_lock`.")


@contextmanager
def locked_row(row: Lockable) -> Iterator[Lockable]:
    """Keeps other writers from a tournament or a series, and yields it as stored. It raises no revision."""
    stored = type(row).objects.filter(pk=row.pk)
    with write_lock():
        if not stored.update(revision=F("revision")):
            raise Gone("not_found", _("There is no such page, or it is private. Check the address, or log in."))
        yield stored.get()


def series_first(tournament: Tournament) -> AbstractContextManager[object]:
    """Locks a tournament's series, if it has one, for a write that may need both."""
    return locked_row(tournament.series) if tournament.series else nullcontext()


def _raise_revisions(tournament_id: int, revision: int, outline: int, *, even_archived: bool) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(_RAISE_REVISIONS, [revision, outline, tournament_id, even_archived])
        return bool(cursor.rowcount)


@contextmanager
def _turn_to_write() -> Iterator[None]:
    if not _sqlite_writer.acquire(timeout=MAX_WAIT_SECONDS):
        raise Unavailable("database_busy", _("The database is busy or out of reach. Nothing was saved: try again."))
    try:
        yield
    finally:
        _sqlite_writer.release()
