"""Every write goes through here, so that two changes to one tournament never interleave."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import F
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Gone, Unavailable
from tournament.models import Series, Tournament

MAX_WAIT_SECONDS = 20

# Every entry runs it, and the ORM would take far longer to build it than the database to run it.
_RAISE_REVISIONS = (
    f"UPDATE {Tournament._meta.db_table} SET revision = revision + %s, outline_revision = outline_revision + %s "
    "WHERE id = %s AND (%s OR NOT is_archived)"
)

# SQLite's own wait polls, so under load a writer can starve for seconds. This queues them instead.
_sqlite_writer = threading.RLock()
_is_held = ContextVar("is_held", default=False)

Lockable = TypeVar("Lockable", Tournament, Series)


@contextmanager
def write_lock() -> Iterator[None]:
    """A transaction that writes. On SQLite it first waits its turn."""
    with _turn_to_write() if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        before = _is_held.set(True)
        try:
            yield
        finally:
            _is_held.reset(before)


def require_lock() -> None:
    """Fails outside a lock, where a check could pass and be untrue by the time of the write."""
    if not _is_held.get():
        raise RuntimeError("This must run under the lock: see `under_lock` and `tournament_lock`.")


@contextmanager
def holding(row: Lockable) -> Iterator[Lockable]:
    """Takes the lock of a tournament or a series, and yields it as stored. By itself it raises no revision."""
    stored = type(row).objects.filter(pk=row.pk)
    with write_lock():
        if not stored.update(revision=F("revision")):
            raise Gone("not_found", _("There is no such page, or it is private. Check the address, or log in."))
        yield stored.get()


def series_first(tournament: Tournament) -> AbstractContextManager[object]:
    """Locks its series, for a write that may need both. A series is always locked before its tournaments."""
    return holding(tournament.series) if tournament.series else nullcontext()


@contextmanager
def tournament_lock(tournament: Tournament, *, score_only: bool = False, even_archived: bool = False) -> Iterator[None]:
    """A transaction in which nobody else writes to the tournament. Read what you rely on inside it.

    It locks by raising the revision, since `select_for_update` does nothing on SQLite.
    """
    with write_lock():
        if not _raise_revisions(tournament.pk, 1, 0 if score_only else 1, even_archived=even_archived):
            raise Conflict("archived", _("This tournament is archived. Reopen it in its settings to change it."))
        yield


def mark_outline_changed(tournament_id: int) -> None:
    _raise_revisions(tournament_id, 0, 1, even_archived=True)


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
