"""Deleting a whole tournament, after a backup."""

from pathlib import Path

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from scoring.transfer.services.erasing import erase
from scoring.transfer.services.transfer import export_tournament
from tournament.accounts.selectors import may_delete
from tournament.backups.services.backups import keep_backup
from tournament.core.errors import Forbidden, storage_problem
from tournament.core.files import replacing
from tournament.core.services.lock import holding
from tournament.core.staleness import check_seen
from tournament.models import Tournament


def check_may_delete(tournament: Tournament, user: User) -> None:
    if not may_delete(user, tournament):
        raise Forbidden("owner_only", _("The site's owner organizes this tournament, and only they can delete it."))


def delete_tournament(tournament: Tournament, user: User, revision: int | None = None) -> Path:
    """Returns its export, which is kept beside a backup of everything. `revision` is the one that the user saw."""
    check_may_delete(tournament, user)
    tournament.refresh_from_db()
    seen = tournament.revision if revision is None else revision  # after that, the copies could lack a change
    export = _keep_copies(tournament)
    with holding(tournament) as stored:
        message = _("Somebody has just changed or scored this tournament, so it was not deleted.")
        check_seen(seen, stored.revision, message)
        erase(tournament)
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
