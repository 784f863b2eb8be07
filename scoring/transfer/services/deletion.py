"""Deletes a whole tournament, and keeps its export for a time."""

from contextlib import suppress
from pathlib import Path

from django.contrib.auth.models import User
from django.db import OperationalError
from django.utils.translation import gettext as _

from scoring.transfer.exports.reading import MAX_EXPORT_BYTES
from scoring.transfer.services.erasing import erase
from scoring.transfer.services.staging import put_out_of_reach
from scoring.transfer.services.transfer import export_tournament
from tournament.accounts.selectors import may_delete
from tournament.backups.services.backups import DELETED, keep_backup, place_for, remove_expired_exports
from tournament.core.errors import Forbidden, Problem, Unavailable, storage_problem
from tournament.core.files import replacing
from tournament.core.services.lock import holding
from tournament.core.staleness import check_seen
from tournament.models import Tournament


def check_may_delete(tournament: Tournament, user: User) -> None:
    if not may_delete(user, tournament):
        raise Forbidden("owner_only", _("The site's owner organizes this tournament, and only they can delete it."))


def delete_tournament(tournament: Tournament, user: User, revision: int | None = None) -> Path:
    """Returns its export, which is kept among the backups for a time. `revision` is the one that the user saw."""
    check_may_delete(tournament, user)
    tournament.refresh_from_db()
    seen = tournament.revision if revision is None else revision  # after that, the export could lack a change
    export = _keep_export(tournament)
    try:
        with holding(tournament) as stored:
            message = _("Somebody has just changed or scored this tournament, so it was not deleted.")
            check_seen(seen, stored.revision, message)
            put_out_of_reach(tournament)
    except Problem:
        export.unlink(missing_ok=True)
        raise
    with suppress(OperationalError, Unavailable):  # it is gone for everybody, and the next sweep takes its rows
        erase(tournament)
    return export


def _keep_export(tournament: Tournament) -> Path:
    data = export_tournament(tournament)
    try:
        remove_expired_exports()
        if len(data) > MAX_EXPORT_BYTES:  # no import would take it
            keep_backup(DELETED)
        place = place_for(DELETED)
        export = place.with_name(f"{place.stem}-{tournament.slug}.json")
        with replacing(export) as file:
            file.write(data)
    except OSError as error:
        raise storage_problem(error) from error
    return export
