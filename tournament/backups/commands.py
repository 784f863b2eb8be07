"""Prepares the database for a command: it is made or, after a backup, upgraded."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from tournament.backups.databases import DATABASE_ERRORS, is_from_a_newer_version
from tournament.backups.services.backups import keep_backup, remove_abandoned_copies
from tournament.backups.services.restore import finish_erasures
from tournament.core.commands import TanteoCommand
from tournament.core.errors import Problem, storage_problem


class DatabaseCommand(TanteoCommand):
    """Creates and migrates the database first."""

    has_migrated = False

    def execute(self, *args: Any, **options: Any) -> Any:
        self.prepare_database()
        try:
            return super().execute(*args, **options)
        except DATABASE_ERRORS as error:
            raise database_problem(error) from error

    def prepare_database(self) -> None:
        with data_folder():
            str(settings.SECRET_KEY)
            executor = MigrationExecutor(connection)
            if is_from_a_newer_version(executor.loader):
                raise Problem("newer_version", _("This data was written by a newer version of Tanteo. Use that one."))
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                only_user = claim_sqlite_file(_("An earlier version of Tanteo is running on this data. Stop it first."))
                if executor.loader.applied_migrations:
                    self.before_upgrade()
                call_command("migrate", verbosity=0, interactive=False)
                del only_user
                self.has_migrated = True
            finish_erasures()

    def before_upgrade(self) -> None:
        """Runs before a database that holds data is migrated."""
        message = _("Upgrading the data. A copy from before is in %(file)s")
        self.stderr.write(message % {"file": keep_backup("before-upgrade")})


@contextmanager
def data_folder() -> Iterator[None]:
    """Makes it, and keeps other commands from migrating or restoring meanwhile."""
    folder: Path = settings.DATA_DIR
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(folder / "migrate.lock"):  # two commands may start at once on an empty folder
            remove_abandoned_copies()
            yield
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise storage_problem(error) from error
        message = _("The data folder %(folder)s cannot be written to. Set TANTEO_DATA to one that can.")
        raise Problem("data_folder", message % {"folder": folder}) from error
    except DATABASE_ERRORS as error:
        raise database_problem(error) from error


def claim_sqlite_file(refusal: str) -> FileLock | None:
    """Returns the lock of the one `serve`, restore or upgrade that may run on a SQLite file."""
    if connection.vendor != "sqlite":
        return None
    lock = FileLock(f"{connection.settings_dict['NAME']}.lock")
    try:
        lock.acquire(timeout=2)
    except Timeout as error:
        raise Problem("already_serving", refusal) from error
    return lock


def database_problem(error: Exception) -> Problem:
    if "disk is full" in str(error) or "disk I/O" in str(error):  # SQLite says either of a full disk
        return storage_problem(error)
    message = _("The database cannot be opened: %(reason)s")
    return Problem("database", message % {"reason": " ".join(str(error).split())})
