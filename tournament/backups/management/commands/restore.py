from argparse import SUPPRESS
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.backups.commands import DatabaseCommand, claim_sqlite_file, data_folder
from tournament.backups.servers import claim_postgresql
from tournament.backups.services.ordering import carry_out
from tournament.backups.services.restore import restore
from tournament.core.commands import open_input


class Command(DatabaseCommand):
    help = gettext_lazy("Replaces everything with a backup, and keeps a copy of what was there.")  # type: ignore[assignment]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--ordered", action="store_true", help=SUPPRESS)  # by `serve`, which has stopped its worker

    def prepare_database(self) -> None:
        """Leaves a SQLite file alone, since it is replaced whole and may be too damaged to open."""
        if connection.vendor != "sqlite":
            super().prepare_database()

    def handle(self, *args: Any, **options: Any) -> None:
        if options["ordered"]:
            with data_folder():
                carry_out(Path(options["file"]))
            return
        with open_input(options["file"]) as file, data_folder():
            refusal = _("Tanteo is running on this data. Stop it, then restore.")
            only_user = claim_sqlite_file(refusal)
            with claim_postgresql(refusal):
                restored = restore(file)
            del only_user
        self.stdout.write(_("Restored the backup of %(moment)s.") % {"moment": restored.made_at})
        if restored.replaced:
            self.stdout.write(_("What was there before is in %(file)s") % {"file": restored.replaced})
        for line in restored.kept:
            self.stdout.write(line)
        if restored.was_altered:
            self.stderr.write(_("Its data was edited after the backup was made. Run “tanteo verify”."))
        if restored.is_under_another_key:
            message = _("TANTEO_SECRET_KEY is not the backup's key. For judges' links to work, use the one in %(file)s")
            self.stderr.write(message % {"file": settings.SECRET_KEY_FILE})
