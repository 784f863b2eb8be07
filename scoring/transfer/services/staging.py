"""Stores an import all or nothing, and never holds the lock for long.

SQLite has one lock for the whole site. So the rows go in a slice at a time, under a tournament that has no owner, no
public page and no address; the last transaction gives it all three. A deletion goes the other way. What a killed
process leaves is swept away.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DatabaseError, connection
from django.db.models import Q
from filelock import FileLock, Timeout

from scoring.transfer.exports.layout import LISTS, TOURNAMENT, Contents, ExportPart, Row
from scoring.transfer.services.erasing import erase, rows_a_slice
from tournament.accounts.selectors import lists_at_once
from tournament.accounts.services.quotas import check_room
from tournament.core.errors import Problem, storage_problem
from tournament.core.services.audit import audit
from tournament.core.services.lock import write_lock
from tournament.core.services.picture_files import keep_picture_files
from tournament.core.services.rows import NewRows, delete_rows, refresh_statistics
from tournament.models import PairLink, Picture, Split, Stage, Tournament
from tournament.qualifiers.services.sources import follow_given_slugs
from tournament.setup.services.listing import refresh_listing
from tournament.setup.services.tournaments import free_slug

STAGED_PREFIX = "~"  # no real slug can hold it
IS_STAGED = Q(slug__startswith=STAGED_PREFIX)

NewIds = dict[str, dict[int, int]]  # by part, from a row's id in the file to its id here


@dataclass(frozen=True, slots=True)
class Staged:
    """Holds a tournament that is stored, and that nobody can see yet."""

    tournament: Tournament
    slug: str
    is_public: bool

    def reveal(self, owner: User, slug: str = "") -> Tournament:
        tournament, slug = self.tournament, slug or self.slug
        with write_lock():
            tournament.slug = free_slug(self.slug) if Tournament.objects.filter(slug=slug).exists() else slug
            tournament.is_public = self.is_public
            tournament.save(update_fields=["slug", "is_public"])
            tournament.owners.add(owner)
            audit(tournament, owner.get_username(), "imported")
            refresh_listing(tournament.pk)
        return tournament


@dataclass(slots=True)
class Admission:
    """Adds up what an import would bring to an account, and refuses it before it is stored if there is no room."""

    owner: User
    tournaments: int = 0
    pairs: int = 0
    picture_bytes: int = 0

    def admit(self, contents: Contents) -> None:
        self.tournaments += 1
        self.pairs += len(contents["entrants"])
        self.picture_bytes += sum(len(row["encoded"]) for row in contents["pictures"]) * 3 // 4
        check_room(self.owner, tournaments=self.tournaments, pairs=self.pairs, picture_bytes=self.picture_bytes)
        row = contents[TOURNAMENT.name][0]
        row["is_listed"] &= lists_at_once(self.owner) or row["is_historical"]


def store(contents: Contents, owner: User, on_progress: Callable[[float], None], slug: str = "") -> Tournament:
    Admission(owner).admit(contents)
    with all_or_nothing():
        staged = stage(contents, on_progress)
        if slug not in ("", staged.slug):
            follow_given_slugs(staged.tournament, owner)
        return staged.reveal(owner, slug)


def stage(contents: Contents, on_progress: Callable[[float], None] = lambda _share: None) -> Staged:
    """Stores a tournament out of sight. Call it inside `all_or_nothing`, and reveal it there."""
    values = {name: contents[TOURNAMENT.name][0][name] for name in TOURNAMENT.values}
    tournament = Tournament(**values | {"slug": staged_slug(), "is_public": False})
    ids: NewIds = {part.name: {} for part in LISTS}
    stored, total = 0, sum(len(contents[part.name]) for part in LISTS)
    with write_lock():
        tournament.save()
    for part in LISTS:
        for count in _store_part(part, contents[part.name], tournament, ids):
            stored += count
            on_progress(stored / total)
    refresh_statistics(len(contents["matches"]), *(part.model for part in LISTS))
    return Staged(tournament, values["slug"], values["is_public"])


def put_out_of_reach(tournament: Tournament) -> None:
    """Takes its address, its series and every way in, so that `erase` can take its time. Call it under its lock."""
    hidden = {"slug": staged_slug(), "is_public": False, "is_archived": True, "series": None}
    Tournament.objects.filter(pk=tournament.pk).update(**hidden)
    tournament.owners.clear()
    tournament.invitations.all().delete()
    delete_rows(tournament.judge_links.all())
    delete_rows(PairLink.objects.filter(entrant__tournament=tournament))
    delete_rows(Split.objects.filter(entrant__tournament=tournament))


def staged_slug() -> str:
    return STAGED_PREFIX + secrets.token_hex(8)


def sweep_unfinished_imports() -> None:
    """Deletes what killed imports and deletions have left, unless an import is under way."""
    with suppress(Timeout), FileLock(settings.DATA_DIR / "import.lock", timeout=0):
        _sweep()


def all_or_nothing() -> AbstractContextManager[None]:
    """Returns the block after which nothing is left of a tournament that was staged and not revealed."""
    return _sweeping_on_failure() if connection.vendor == "sqlite" else write_lock()


@contextmanager
def _sweeping_on_failure() -> Iterator[None]:
    try:
        with FileLock(settings.DATA_DIR / "import.lock"):
            try:
                yield
            finally:
                with suppress(DatabaseError, Problem):  # the disk may be full: the next sweep will do
                    _sweep()
    except OSError as error:
        raise storage_problem(error) from error


def _sweep() -> None:
    for tournament in Tournament.objects.filter(IS_STAGED):
        erase(tournament)


def _store_part(part: ExportPart, rows: list[Row], tournament: Tournament, ids: NewIds) -> Iterator[int]:
    """Gives the size of each slice as it is stored."""
    is_stages = part.model is Stage  # a play-off refers to an earlier stage
    rows = sorted(rows, key=lambda row: row["number" if is_stages else "id"])
    size = 1 if is_stages else rows_a_slice(part)
    stored = part.model._default_manager.filter(**{part.path: tournament.pk}).order_by("pk")
    for first in range(0, len(rows), size):
        some = rows[first : first + size]
        new_rows = _new_rows(part, some, tournament, ids)
        with write_lock():
            if part.model is Picture:
                keep_picture_files({row["digest"]: row["encoded"] for row in some})
            new_rows.insert()
        if is_stages or (first + size >= len(rows) and _is_referred_to(part)):
            old_ids = (row["id"] for row in rows[: first + size])
            ids[part.name] = dict(zip(old_ids, stored.values_list("pk", flat=True), strict=True))
        yield len(some)


def _is_referred_to(part: ExportPart) -> bool:
    return any(part.name in other.references.values() for other in LISTS)


def _new_rows(part: ExportPart, rows: list[Row], tournament: Tournament, ids: NewIds) -> NewRows:
    columns = {name: [row[name] for row in rows] for name in part.values}
    columns |= {name: [ids[target].get(row[name]) for row in rows] for name, target in part.references.items()}
    return NewRows.of(part.model, columns, **({"tournament": tournament} if part.path == "tournament" else {}))
