"""Moves a tournament between installs, and checks what is stored."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.utils.translation import gettext as _

from scoring.transfer.exports.errors import Damaged
from scoring.transfer.exports.layout import TOURNAMENT, Contents
from scoring.transfer.exports.replay import differences, replay_logs
from scoring.transfer.exports.structure import check_structure
from scoring.transfer.exports.writing import export_bytes
from scoring.transfer.selectors import contents_of, friendly_contents
from scoring.transfer.services.staging import IS_STAGED, store
from tournament.accounts.selectors import slug_for
from tournament.accounts.services.accounts import ensure_site_owner
from tournament.accounts.services.quotas import long_job
from tournament.core.errors import Problem, Stale
from tournament.core.processes import run_with_django
from tournament.models import Tournament
from tournament.processes import Limits, ProcessFailed
from tournament.series.selectors.hidden import depends_on_hiding

# Roughly how much of an import's time has gone after each step.
READ, CHECKED, REPLAYED = 0.15, 0.35, 0.75
CHECK_LIMITS = Limits(seconds=3600, megabytes=4096, is_background=True)


@dataclass(frozen=True, slots=True)
class Imported:
    tournament: Tournament
    wanted_slug: str
    warnings: Sequence[str] = ()

    @property
    def notices(self) -> list[str]:
        tournament = self.tournament
        params = {"name": tournament.name, "address": tournament.get_absolute_url(), "slug": self.wanted_slug}
        public = _("Imported “%(name)s”. Its public page is %(address)s")
        private = _("“%(name)s” is here, as a private tournament. Its settings can make it public.")
        notices = [(public if tournament.is_public else private) % params]
        if tournament.slug != self.wanted_slug:
            notices.append(_("It has a new address, because “%(slug)s” was taken.") % params)
        if tournament.judge_links.filter(is_revoked=False).exists():
            notices.append(_("Its judges' links are new: print their cards again."))
        if tournament.entrants.filter(links__is_revoked=False).exists():
            notices.append(_("Its pairs' private links are new: send them again."))
        return notices


def export_tournament(tournament: Tournament, *, with_its_series: bool = False) -> bytes:
    """Returns a tournament's export. Without the series that hides one of its players, it is marked as private."""
    contents = contents_of(tournament)
    if not with_its_series and depends_on_hiding(tournament):
        contents[TOURNAMENT.name][0]["is_public"] = False
    return export_bytes(contents)


def import_tournament(
    data: bytes,
    owner: User | None = None,
    on_progress: Callable[[float], None] = lambda _share: None,
    *,
    was_deleted_here: bool = False,
) -> Imported:
    """Adds an exported tournament.

    For the site's owner, unless another is named. Judges wait neither while it is checked nor while it is stored.
    One that `was_deleted_here` comes back as private, at the address that it had.
    """
    try:
        with long_job(owner) if owner else nullcontext():
            contents: Contents = run_checks(checked_contents, data, on_progress)
            row, owner = contents[TOURNAMENT.name][0], owner or ensure_site_owner()
            row["is_public"] &= not was_deleted_here
            slug = row["slug"] if was_deleted_here else slug_for(owner, row["slug"])
            tournament = store(contents, owner, lambda share: on_progress(REPLAYED + share * (1 - REPLAYED)), slug)
    except IntegrityError as error:  # its slug was taken at that very moment
        raise Stale(_("The database is busy or out of reach. Nothing was saved: try again.")) from error
    return Imported(tournament, slug)


def run_checks(checks: Callable[..., Any], data: bytes, on_progress: Callable[[Any], None]) -> Any:
    """Checks an upload in a process of its own, since that takes seconds and decodes pictures."""
    if not settings.CHECK_IMPORTS_APART:
        return checks(data, on_progress)
    try:
        return run_with_django(checks, data, limits=CHECK_LIMITS, on_progress=on_progress)
    except ProcessFailed as error:
        message = _("Checking that file took too much time or memory, so nothing was imported.")
        raise Problem("too_large", message) from error


def checked_contents(data: bytes, on_progress: Callable[[float], None] = lambda _share: None) -> Contents:
    from scoring.transfer.exports.reading import read_export  # noqa: PLC0415 - pydantic is slow to load

    contents = read_export(data)
    on_progress(READ)
    check_structure(contents)
    on_progress(CHECKED)
    if found := differences(contents):
        raise Damaged(found[0])
    return contents


def site_differences() -> Iterator[str]:
    """Yields a message for each place where what is stored is not what the logs give."""
    for tournament in Tournament.objects.exclude(IS_STAGED).order_by("pk"):
        contents = contents_of(tournament)
        try:
            check_structure(contents)
        except Problem as problem:
            yield f"{tournament.slug}: {problem.reason if isinstance(problem, Damaged) else problem.message}"
        else:
            yield from (f"{tournament.slug}: {text}" for text in differences(contents))
    friendlies = friendly_contents()
    yield from replay_logs(friendlies["sheets"], friendlies["log"])[1]
