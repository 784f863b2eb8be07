from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.transfer.services.series import export_series
from scoring.transfer.services.transfer import export_tournament
from tournament.backups.commands import DatabaseCommand
from tournament.core.commands import output_file
from tournament.core.errors import Problem
from tournament.models import Series, Tournament


class Command(DatabaseCommand):
    help = gettext_lazy("Writes one whole tournament to a JSON file.")  # type: ignore[assignment]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help=_("the tournament's name in its address, /t/SLUG/"))
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--series", action="store_true", help=_("SLUG is that of a series, which goes into a zip"))

    def handle(self, *args: Any, **options: Any) -> None:
        rows = (Series if options["series"] else Tournament).objects.order_by("-created_at")
        found = rows.filter(slug=options["slug"]).first()
        if found is None:
            latest = ", ".join(rows.values_list("slug", flat=True)[:20])
            no_series = _("There is no series “%(slug)s”. The latest are: %(latest)s")
            message = (
                no_series if options["series"] else _("There is no tournament “%(slug)s”. The latest are: %(latest)s")
            )
            raise Problem("not_found", message % {"slug": options["slug"], "latest": latest or "–"})
        with output_file(options["file"]) as file:
            file.write(export_series(found) if isinstance(found, Series) else export_tournament(found))
        self.stdout.write(_("Exported “%(name)s” to %(file)s") % {"name": found.name, "file": options["file"]})
