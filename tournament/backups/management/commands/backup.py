from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.backups.commands import DatabaseCommand, data_folder
from tournament.backups.databases import lacks_room_to_open
from tournament.backups.services.backups import clock_warning, keep_automatic_backup, write_backup
from tournament.core.commands import output_file


class Command(DatabaseCommand):
    help = gettext_lazy("Copies everything to one file. It is safe while the site runs.")  # type: ignore[assignment]

    def add_arguments(self, parser: CommandParser) -> None:
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("file", metavar="FILE", nargs="?")
        where.add_argument("--automatic", action="store_true", help=_("among the data folder's rotating backups"))

    def prepare_database(self) -> None:
        """Leaves data on a disk that takes no more writes to be copied as it is."""
        if not lacks_room_to_open():
            super().prepare_database()

    def handle(self, *args: Any, **options: Any) -> None:
        if options["automatic"]:
            with data_folder():
                keep_automatic_backup()
            if warning := clock_warning():
                self.stderr.write(warning)
            return
        with output_file(options["file"]) as file:
            write_backup(file)
        message = _("Everything is in %(file)s. Keep it private: it holds the site's secret key.")
        self.stdout.write(message % {"file": options["file"]})
