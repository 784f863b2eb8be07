"""Every write goes through here, so that two changes to one tournament never interleave."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from tournament.errors import Conflict, Unavailable
from tournament.models import AuditEvent, Stage, Tournament

LONGEST_WAIT_SECONDS = 20

# Every entry runs it, and the ORM would take far longer to build it than the database to run it.
_RAISE_REVISIONS = (
    f"UPDATE {Tournament._meta.db_table} SET revision = revision + %s, outline_revision = outline_revision + %s "
    "WHERE id = %s AND (%s OR NOT is_archived)"
)

# SQLite's own wait polls, so under load a writer can starve for seconds. This queues them instead.
_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    with _turn_to_write() if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def changing(tournament: Tournament, *, score_only: bool = False, even_archived: bool = False) -> Iterator[None]:
    """Locks by writing, since `select_for_update` does nothing on SQLite. Read what you rely on inside it."""
    with writing():
        if not _raise_revisions(tournament.pk, 1, 0 if score_only else 1, even_archived=even_archived):
            raise Conflict("archived", _("This tournament is archived. Reopen it in its settings to change it."))
        yield


def mark_outline_changed(tournament_id: int) -> None:
    _raise_revisions(tournament_id, 0, 1, even_archived=True)


def audit(tournament: Tournament, actor: str, action: str, **details: object) -> None:
    AuditEvent.objects.create(tournament=tournament, actor=actor, action=action, details=details)


def audit_settings(tournament: Tournament, actor: str, before: Model, after: Model, names: Iterable[str]) -> None:
    """An event for each of these fields that differs, and for each rule option."""
    stage = str(after) if isinstance(after, Stage) else ""
    for name in names:
        old, new = getattr(before, name), getattr(after, name)
        values = {key: (old.get(key), new.get(key)) for key in old | new} if isinstance(old, dict) else {"": (old, new)}
        for option, (was, now) in values.items():
            if was != now:
                audit(tournament, actor, "setting_changed", stage=stage, setting=name, option=option, old=was, new=now)


def _raise_revisions(tournament_id: int, revision: int, outline: int, *, even_archived: bool) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(_RAISE_REVISIONS, [revision, outline, tournament_id, even_archived])
        return bool(cursor.rowcount)


@contextmanager
def _turn_to_write() -> Iterator[None]:
    if not _sqlite_writer.acquire(timeout=LONGEST_WAIT_SECONDS):
        raise Unavailable("database_busy", _("The database is busy or out of reach. Nothing was saved: try again."))
    try:
        yield
    finally:
        _sqlite_writer.release()
