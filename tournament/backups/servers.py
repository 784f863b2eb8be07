"""Lets a restore know that a server is using a PostgreSQL database, on this computer or another."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from tournament.core.errors import Problem

SERVING = 0x74616E74656F  # the number of an advisory lock, which servers share and a restore needs alone

_held_open: list[BaseDatabaseWrapper] = []


def announce_serving() -> None:
    """Makes each of this process's connections share the lock, and opens one for when no request has come yet."""
    connection_created.connect(_share_the_lock)
    _held_open.append(connections.create_connection(DEFAULT_DB_ALIAS))
    with suppress(DatabaseError):  # the pages will say that the database is out of reach
        _held_open[-1].ensure_connection()


@contextmanager
def claim_postgresql(refusal: str) -> Iterator[None]:
    """Refuses if a server is running, and keeps one that starts meanwhile waiting. On SQLite it does nothing."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [SERVING])
        if not cursor.fetchone()[0]:
            raise Problem("already_serving", refusal)
    try:
        yield
    finally:
        with suppress(DatabaseError), connection.cursor() as cursor:  # a connection that was lost has let go
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SERVING])


def _share_the_lock(connection: BaseDatabaseWrapper, **_rest: Any) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock_shared(%s)", [SERVING])
