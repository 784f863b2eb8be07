"""Deleting a whole tournament: the only way in which a log's rows ever go."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.contrib.auth.models import User
from django.db import connection
from django.utils.translation import gettext as _

from scoring.exports.layout import LISTS
from scoring.models import LogEntry
from scoring.services.transfer import export_tournament
from tournament.errors import Conflict, Forbidden, storage_problem
from tournament.files import replacing
from tournament.models import AuditEvent, Tournament
from tournament.selectors.access import owns, site_owner
from tournament.services.backups import keep_backup
from tournament.services.lock import changing


def check_may_delete(tournament: Tournament, user: User) -> None:
    owner = site_owner()
    if user != owner and owns(owner, tournament):
        raise Forbidden("owner_only", _("The site's owner organizes this tournament, and only they can delete it."))


def delete_tournament(tournament: Tournament, user: User, revision: int | None = None) -> Path:
    """Returns its export, which is kept beside a backup of everything. `revision` is the one that the user saw."""
    check_may_delete(tournament, user)
    tournament.refresh_from_db()
    if revision not in (None, tournament.revision):
        raise _changed()
    export = _keep_copies(tournament)
    with changing(tournament, even_archived=True):
        if not Tournament.objects.filter(pk=tournament.pk, revision=tournament.revision + 1).exists():
            raise _changed()  # or the copies would lack that change
        _delete_rows(tournament)
        tournament.delete()
    return export


def _keep_copies(tournament: Tournament) -> Path:
    try:
        backup = keep_backup("before-delete")
        export = backup.with_name(f"{backup.stem}-{tournament.slug}.json")
        with replacing(export) as file:
            file.write(export_tournament(tournament))
    except OSError as error:
        raise storage_problem(error) from error
    return export


def _delete_rows(tournament: Tournament) -> None:
    """By SQL: Django would load every row first, while all judges wait."""
    with ExitStack() as stack, connection.cursor() as cursor:
        for model in (LogEntry, AuditEvent):
            stack.enter_context(_deletable(model._meta.db_table))
        for part in reversed(LISTS):
            rows = part.model._default_manager.filter(**{part.path: tournament.pk}).order_by().values("pk")
            ids, parameters = rows.query.sql_with_params()
            cursor.execute(f"DELETE FROM {part.model._meta.db_table} WHERE id IN ({ids})", parameters)


@contextmanager
def _deletable(table: str) -> Iterator[None]:
    """Lifts an append-only trigger within one transaction, so that no other ever sees it gone."""
    trigger, is_sqlite = f"{table}_no_delete", connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        if is_sqlite:
            cursor.execute("SELECT sql FROM sqlite_master WHERE name = %s", [trigger])
        else:
            cursor.execute(
                "SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE tgrelid = %s::regclass AND tgname = %s",
                [table, trigger],
            )
        [definition] = cursor.fetchone()
        cursor.execute(f"DROP TRIGGER {trigger}" if is_sqlite else f"DROP TRIGGER {trigger} ON {table}")
        yield
        cursor.execute(definition)


def _changed() -> Conflict:
    return Conflict("stale", _("Somebody has just changed or scored this tournament, so it was not deleted."))
