"""Deletes a whole tournament, keeps its export for a time, and brings it back from that."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db import OperationalError
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

from scoring.transfer.exports.layout import MAX_EXPORT_BYTES
from scoring.transfer.services.erasing import erase
from scoring.transfer.services.staging import put_out_of_reach
from scoring.transfer.services.transfer import Imported, export_tournament, import_tournament
from tournament.accounts.selectors import may_delete, site_owner
from tournament.backups.selectors import kept_exports, kept_files
from tournament.backups.services.backups import (
    DELETED,
    DELETED_KEPT_DAYS,
    keep_backup,
    place_for,
    remove_expired_exports,
)
from tournament.backups.signals import brought_back
from tournament.core.errors import Forbidden, Gone, Problem, Unavailable, storage_problem
from tournament.core.files import replacing
from tournament.core.services.lock import locked_row
from tournament.core.staleness import check_seen
from tournament.models import Erasure, Player, Series, Tournament
from tournament.models.erasure import stamp_of
from tournament.models.revocation import digest_of
from tournament.rosters.identities import identity_key
from tournament.rosters.names import players_of
from tournament.series.selectors.hidden import teams_in

_EXPORT_NAME = re.compile(rf"{DELETED}-[0-9]+-[0-9.]+-(?P<deleter>[0-9a-f]+)-(?P<slug>.+)")


class DeletedTournament(NamedTuple):
    file: Path
    slug: str
    deleted_at: datetime

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def title(self) -> str:
        """Returns the tournament's name. An export has the tournament's own fields on its second line."""
        with suppress(OSError, ValueError), self.file.open(encoding="utf-8") as lines:
            fields, _end = json.JSONDecoder().raw_decode("".join(islice(lines, 1, 2)).partition(": ")[2])
            return str(fields["name"])
        return self.slug


def check_may_delete(tournament: Tournament, user: User) -> None:
    if not may_delete(user, tournament):
        raise Forbidden("owner_only", _("The site's owner organizes this tournament, and only they can delete it."))


def delete_tournament(tournament: Tournament, user: User, revision: int | None = None) -> Path:
    """Returns its export, which is kept among the backups for a time. `revision` is the one that the user saw."""
    check_may_delete(tournament, user)
    tournament.refresh_from_db()
    seen = tournament.revision if revision is None else revision  # after that, the export could lack a change
    export = _keep_export(tournament, user)
    try:
        with locked_row(tournament) as stored:
            message = _("Somebody has just changed or scored this tournament, so it was not deleted.")
            check_seen(seen, stored.revision, message)
            put_out_of_reach(tournament)
    except Problem:
        export.unlink(missing_ok=True)
        raise
    with suppress(OperationalError, Unavailable):  # it is gone for everybody, and the next sweep takes its rows
        erase(tournament)
    return export


def deleted_by(user: User, *, only_own: bool = False) -> list[DeletedTournament]:
    """Returns those that the user may bring back, the latest first. The site's owner may bring back any."""
    expired = timezone.now() - timedelta(days=DELETED_KEPT_DAYS)
    is_site_owner = user.is_superuser and not only_own and user == site_owner()
    return [
        DeletedTournament(each.file, found["slug"], each.written_at)
        for each in (kept_exports() if is_site_owner else kept_files(f"{DELETED}-*-{_mark_of(user)}-*.json"))
        if (found := _EXPORT_NAME.fullmatch(each.file.stem))
        and (is_site_owner or found["deleter"] == _mark_of(user))
        and each.written_at > expired
    ]


def bring_back(name: str, user: User, on_progress: Callable[[float], None] = lambda _share: None) -> Imported:
    """Imports a deleted tournament again, as private: it knows nothing of its series, which may hide somebody."""
    with _claimed(name, user) as deleted:
        imported = import_tournament(deleted.file.read_bytes(), user, on_progress, was_deleted_here=True)
        brought_back.send(Tournament, tournament=imported.tournament, since=deleted.deleted_at)
    imported.tournament.refresh_from_db()
    return replace(
        imported, warnings=_erased_in(imported.tournament, deleted.deleted_at) + _hidden_in(imported.tournament)
    )


def forget(name: str, user: User) -> None:
    """Deletes the export of a deleted tournament."""
    with _claimed(name, user):
        pass


def _erased_in(tournament: Tournament, deleted_at: datetime) -> list[str]:
    """Returns a notice if any pair has somebody who was erased from one of the organizer's series meanwhile."""
    own = map(stamp_of, Series.objects.filter(owners__in=tournament.owners.all()))
    erasures = list(Erasure.objects.filter(series__in=list(own), created_at__gte=deleted_at))
    numbers = [
        str(pair.number)
        for pair in tournament.entrants.all()
        for names in [(*players_of(pair.name, pair.players), *pair.substitutes)]
        if any(erasure.digest(name) in erasure.names for erasure in erasures for name in names)
    ]
    message = _("These pairs name somebody who was erased meanwhile. Erase them here too: %(numbers)s.")
    return [message % {"numbers": ", ".join(numbers)}] if numbers else []


def _hidden_in(tournament: Tournament) -> list[str]:
    """Returns a notice if any pair has somebody whom one of the organizer's series hides."""
    players = Player.objects.filter(series__owners__in=tournament.owners.all(), is_hidden=True, is_erased=False)
    hidden = set(players.values_list("key", flat=True))
    names = (each for _pk, name, own, substitutes in teams_in(tournament) for each in (name, *own, *substitutes))
    message = _(
        "A series hides one of its players. Put it in that series before you make it public, or their name will show."
    )
    return [message] if hidden.intersection(map(identity_key, names)) else []


@contextmanager
def _claimed(name: str, user: User) -> Iterator[DeletedTournament]:
    """Yields a deleted tournament to one request at a time, and deletes its export if that succeeds."""
    with FileLock(settings.DATA_DIR / "deleted.lock"):
        found = next((each for each in deleted_by(user) if each.name == name), None)
        if found is None:
            raise Gone("not_found", _("That tournament is no longer among the deleted ones."))
        yield found
        found.file.unlink(missing_ok=True)


def _mark_of(user: User) -> str:
    """Returns what names a user in a file's name. An id would not do, since a restore hands ids out again."""
    return digest_of(f"{user.pk} {user.date_joined.timestamp()}")[:12]


def _keep_export(tournament: Tournament, user: User) -> Path:
    data = export_tournament(tournament)
    try:
        remove_expired_exports()
        if len(data) > MAX_EXPORT_BYTES:  # no import would take it
            keep_backup(DELETED)
        place = place_for(DELETED)
        export = place.with_name(f"{place.stem}-{_mark_of(user)}-{tournament.slug}.json")
        with replacing(export) as file:
            file.write(data)
    except OSError as error:
        raise storage_problem(error) from error
    return export
