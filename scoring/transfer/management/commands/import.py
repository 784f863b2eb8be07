from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext_lazy

from scoring.transfer.exports.layout import MAX_EXPORT_BYTES
from scoring.transfer.services.series import import_series, is_a_series
from scoring.transfer.services.transfer import import_tournament
from tournament.backups.commands import DatabaseCommand
from tournament.core.commands import open_input


class Command(DatabaseCommand):
    help = gettext_lazy("Adds an exported tournament, for the site's owner.")  # type: ignore[assignment]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        with open_input(options["file"]) as file:
            data = file.read(MAX_EXPORT_BYTES + 1)
        imported = import_series(data) if is_a_series(data) else import_tournament(data)
        self.stdout.write("\n".join(imported.notices))
