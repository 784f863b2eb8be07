"""Moving a tournament between installs, and checking what is stored."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import IntegrityError
from django.utils.translation import gettext as _

from scoring.exports.errors import Damaged
from scoring.exports.layout import LISTS, TOURNAMENT, Contents, Part, Row
from scoring.exports.reading import read_export
from scoring.exports.replay import differences, replay_logs
from scoring.exports.structure import check_structure
from scoring.exports.writing import export_bytes
from scoring.selectors.contents import contents_of, friendly_contents
from tournament.errors import Conflict, Problem
from tournament.models import Stage, Tournament
from tournament.services.accounts import ensure_site_owner
from tournament.services.lock import audit, writing
from tournament.services.tournaments import free_slug

BATCH = 2000

NewIds = dict[str, dict[int, int]]  # by part, from a row's id in the file to its id here


@dataclass(frozen=True, slots=True)
class Imported:
    tournament: Tournament
    wanted_slug: str

    @property
    def notices(self) -> list[str]:
        tournament = self.tournament
        figures = {"name": tournament.name, "address": tournament.get_absolute_url(), "slug": self.wanted_slug}
        notices = [_("Imported “%(name)s”. Its public page is %(address)s") % figures]
        if tournament.slug != self.wanted_slug:
            notices.append(_("It has a new address, because “%(slug)s” was taken.") % figures)
        if tournament.judge_links.filter(is_revoked=False).exists():
            notices.append(_("Its judges' links are new: print their cards again."))
        return notices


def export_tournament(tournament: Tournament) -> bytes:
    return export_bytes(contents_of(tournament))


def import_tournament(data: bytes, owner: User | None = None) -> Imported:
    """For the site's owner, unless another is named. It is checked before the lock, so judges do not wait on that."""
    contents = read_export(data)
    check_structure(contents)
    if found := differences(contents):
        raise Damaged(found[0])
    try:
        with writing():
            tournament = _store(contents, owner or ensure_site_owner())
    except IntegrityError as error:  # its slug was taken at that very moment
        raise Conflict("stale", _("The database is busy or out of reach. Nothing was saved: try again.")) from error
    return Imported(tournament, contents[TOURNAMENT.name][0]["slug"])


def site_differences() -> Iterator[str]:
    """Wherever what is stored is not what the logs give."""
    for tournament in Tournament.objects.order_by("pk"):
        contents = contents_of(tournament)
        try:
            check_structure(contents)
        except Problem as problem:
            yield f"{tournament.slug}: {problem.reason if isinstance(problem, Damaged) else problem.message}"
        else:
            yield from (f"{tournament.slug}: {text}" for text in differences(contents))
    friendlies = friendly_contents()
    yield from replay_logs(friendlies["sheets"], friendlies["log"])[1]


def _store(contents: Contents, owner: User) -> Tournament:
    tournament = Tournament(**{name: contents[TOURNAMENT.name][0][name] for name in TOURNAMENT.values})
    if Tournament.objects.filter(slug=tournament.slug).exists():
        tournament.slug = free_slug(tournament.slug)
    tournament.save()
    tournament.owners.add(owner)
    ids: NewIds = {part.name: {} for part in LISTS}
    for part in LISTS:
        rows = sorted(contents[part.name], key=lambda row: row["number" if part.model is Stage else "id"])
        size = 1 if part.model is Stage else BATCH  # a play-off refers to an earlier stage
        for first in range(0, len(rows), size):
            _store_rows(part, rows[first : first + size], tournament, ids)
    audit(tournament, owner.get_username(), "imported")
    return tournament


def _store_rows(part: Part, rows: list[Row], tournament: Tournament, ids: NewIds) -> None:
    belonging = {"tournament_id": tournament.pk} if part.path == "tournament" else {}
    stored = part.model._default_manager.bulk_create(
        part.model(
            **belonging,
            **{name: row[name] for name in part.values},
            **{f"{name}_id": ids[target].get(row[name]) for name, target in part.references.items()},
        )
        for row in rows
    )
    ids[part.name].update((row["id"], each.pk) for row, each in zip(rows, stored, strict=True))
