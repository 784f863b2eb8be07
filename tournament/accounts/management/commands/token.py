from typing import Any

from django.utils.translation import gettext_lazy

from tournament.accounts.services.accounts import create_token, ensure_site_owner
from tournament.backups.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = gettext_lazy("Prints a new API token for the site's owner.")  # type: ignore[assignment]

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(create_token(ensure_site_owner(), "tanteo token"))
