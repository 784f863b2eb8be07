"""Reads many tables from one snapshot of the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

_is_inside: ContextVar[bool] = ContextVar("read_snapshot", default=False)


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Makes every query inside it see the same data. Unlike `atomic` on SQLite, it takes no lock and stops no judge."""
    if connection.in_atomic_block or _is_inside.get():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        token = _is_inside.set(True)
        try:
            yield
        finally:
            _is_inside.reset(token)
            cursor.execute("ROLLBACK")
