"""Exports all that an account has, and deletes an account."""

import json
import zipfile
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scoring.transfer.services.deletion import deleted_by
from scoring.transfer.services.erasing import erase
from scoring.transfer.services.series import export_series
from scoring.transfer.services.staging import put_out_of_reach
from scoring.transfer.services.transfer import export_tournament
from tournament.accounts.selectors import deleted_accounts, left_without, series_left_without, tournaments_of
from tournament.accounts.services.accounts import lift_lockouts
from tournament.accounts.services.quotas import long_job
from tournament.accounts.services.suspension import suspend_account
from tournament.core.errors import storage_problem
from tournament.core.services.copies import discard_copies
from tournament.core.services.lock import locked_row, write_lock
from tournament.core.staleness import check_seen, fingerprint
from tournament.models import Tournament
from tournament.models.revocation import deletion, record_revoked
from tournament.series.services.series import delete_series


def export_account(user: User) -> IO[bytes]:
    """Returns a zip, as a file that goes when it is closed. Each export in it can be imported on any site."""
    details = {name: getattr(user, name) for name in ("username", "email", "date_joined", "last_login")}
    details["tokens"] = list(user.api_tokens.values("name", "created_at"))
    try:
        with long_job(user):
            file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 - the response closes it
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr("account.json", json.dumps(details, ensure_ascii=False, default=datetime.isoformat))
                for series in user.series.all():
                    archive.writestr(f"series/{series.slug}.zip", export_series(series), zipfile.ZIP_STORED)
                for tournament in tournaments_of(user).exclude(series__owners=user):
                    archive.writestr(f"tournaments/{tournament.slug}.json", export_tournament(tournament))
                for each in deleted_by(user, only_own=True):
                    archive.write(each.file, f"deleted/{each.name}")
    except OSError as error:
        raise storage_problem(error) from error
    file.seek(0)
    return file


def going_with(user: User) -> QuerySet[Tournament]:
    """Returns the tournaments that are deleted with an account: those that have no other organizer."""
    return left_without(user, User.objects.all()).order_by("pk")


def stamp_of_going(user: User) -> str:
    return fingerprint(list(going_with(user).values_list("pk", flat=True)))


def delete_account(user: User, actor: str, seen: str | None) -> None:
    """Deletes an account, for good. It is shut and marked at once, and if the rest is cut short, a start ends it."""
    with write_lock():
        message = _("The account's tournaments have changed since you opened the page, so nothing was deleted.")
        check_seen(seen, stamp_of_going(user), message)
        suspend_account(user, actor)
        record_revoked([deletion(user)])
    _remove(user)


def finish_deletions() -> None:
    for user in deleted_accounts():
        _remove(user)


def _remove(user: User) -> None:
    for tournament in going_with(user):
        discard_copies([tournament])
        with locked_row(tournament):
            put_out_of_reach(tournament)
        erase(tournament)
    for series in series_left_without(user):
        delete_series(series, user)
    for each in deleted_by(user, only_own=True):
        each.file.unlink(missing_ok=True)
    with write_lock():
        for tournament in user.tournaments.filter(series__isnull=False).select_related("series"):
            if tournament.series and not tournament.owners.exclude(pk=user.pk).exists():
                tournament.owners.add(*tournament.series.owners.exclude(pk=user.pk).order_by("pk")[:1])
        lift_lockouts(user)
        user.delete()
