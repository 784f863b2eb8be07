"""Deleting a whole tournament, after a backup."""

from pathlib import Path

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from scoring.transfer.services.erasing import erase
from scoring.transfer.services.transfer import export_tournament
from tournament.accounts.selectors import may_delete
from tournament.backups.services.backups import keep_backup
from tournament.core.errors import Conflict, Forbidden, storage_problem
from tournament.core.files import replacing
from tournament.core.services.lock import tournament_lock
from tournament.models import Tournament


def check_may_delete(tournament: Tournament, user: User) -> None:
    if not may_delete(user, tournament):
        raise Forbidden("owner_only", _("The site's owner organizes this tournament, and only they can delete it."))


def delete_tournament(tournament: Tournament, user: User, revision: int | None = None) -> Path:
    """Returns its export, which is kept beside a backup of everything. `revision` is the one that the user saw."""
    check_may_delete(tournament, user)
    tournament.refresh_from_db()
    if revision not in (None, tournament.revision):
        raise _changed()
    export = _keep_copies(tournament)
    with tournament_lock(tournament, even_archived=True):
        if not Tournament.objects.filter(pk=tournament.pk, revision=tournament.revision + 1).exists():
            raise _changed()  # or the copies would lack that change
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


def _changed() -> Conflict:
    return Conflict("stale", _("Somebody has just changed or scored this tournament, so it was not deleted."))
