"""What Tanteo's commands share."""

import errno
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _
from filelock import FileLock

from tournament.errors import Problem


class TanteoCommand(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        self.help = str(self.help)  # argparse cannot wrap a lazy translation
        return super().create_parser(prog_name, subcommand, **kwargs)

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except Problem as problem:
            self.stderr.write(problem.message)
            raise SystemExit(1) from problem


class DatabaseCommand(TanteoCommand):
    """Creates and migrates the database first."""

    def execute(self, *args: Any, **options: Any) -> Any:
        self.prepare_database()
        return super().execute(*args, **options)

    def prepare_database(self) -> None:
        folder: Path = settings.DATA_DIR
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(folder / "migrate.lock"):  # two commands may start at once on an empty folder
                str(settings.SECRET_KEY)
                executor = MigrationExecutor(connection)
                if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                    if executor.loader.applied_migrations:
                        self.before_upgrade()
                    call_command("migrate", verbosity=0, interactive=False)
        except OSError as error:
            message = _("The data folder %(folder)s cannot be written to. Set TANTEO_DATA to one that can.")
            raise Problem("data_folder", message % {"folder": folder}) from error
        except DatabaseError as error:
            message = _("The database cannot be opened: %(reason)s")
            raise Problem("database", message % {"reason": " ".join(str(error).split())}) from error

    def before_upgrade(self) -> None:
        """Runs before a database that holds data is migrated."""


def unreadable(file: str, error: OSError) -> str:
    if error.errno == errno.ENOENT:
        return _("There is no file %(file)s.") % {"file": file}
    return _("The file %(file)s cannot be read (%(reason)s).") % {"file": file, "reason": error.strerror}
