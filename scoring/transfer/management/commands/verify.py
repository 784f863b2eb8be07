from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.models import Sheet
from scoring.transfer.services.transfer import site_differences
from tournament.backups.commands import DatabaseCommand
from tournament.core.errors import Problem
from tournament.models import Tournament


class Command(DatabaseCommand):
    help = gettext_lazy("Replays every log against the stored scores and seats.")  # type: ignore[assignment]

    def handle(self, *args: Any, **options: Any) -> None:
        if found := list(site_differences()):
            self.stdout.write("\n".join(found))
            raise Problem("differences", _("Differences from the logs: %(count)s.") % {"count": len(found)})
        counts = {"tournaments": Tournament.objects.count(), "sheets": Sheet.objects.count()}
        self.stdout.write(_("All agrees with the logs. Tournaments: %(tournaments)s. Sheets: %(sheets)s.") % counts)
