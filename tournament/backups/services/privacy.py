"""Keeps backups from bringing back what was wiped, hidden or erased."""

from collections.abc import Iterable
from pathlib import Path

from tournament.backups.selectors import kept_backups, kept_exports
from tournament.backups.services.backups import keep_automatic_backup
from tournament.models import Entrant, Erasure, Player, Series, Split, Tournament
from tournament.models.erasure import stamp_of
from tournament.models.privacy import no_contact


def carry_privacy(present: str, restored: str) -> None:
    """Carries wipes, hidden players and erasures from a database to an older one, both at the last migration.

    It takes their aliases. The erasures are only marked as pending.
    """
    _wipe_again(present, restored)
    _hide_again(present, restored)
    known = list(Erasure.objects.using(restored).values_list("key", flat=True))
    for erasure in Erasure.objects.using(present).exclude(key__in=known):
        erasure.pk, erasure.is_pending = None, True
        erasure.save(using=restored, force_insert=True)


def backups_holding(erasures: Iterable[Erasure]) -> list[Path]:
    """Returns those that were made after the first tournament that named somebody, and before they were erased."""
    periods = [(each.held_since, each.created_at) for each in erasures]
    kept = (*kept_backups(), *kept_exports())
    return [each.file for each in kept if any(start <= each.written_at <= end for start, end in periods)]


def replace_backups(files: Iterable[Path]) -> None:
    """Deletes these backups, once a new one is kept."""
    keep_automatic_backup()
    for file in files:
        file.unlink(missing_ok=True)


def _wipe_again(present: str, restored: str) -> None:
    wiped = {stamp_of(each): each.wiped_at for each in Tournament.objects.using(present)}
    for tournament in Tournament.objects.using(restored):
        moment = wiped.get(stamp_of(tournament))
        if moment and (tournament.wiped_at is None or tournament.wiped_at < moment):
            Entrant.objects.using(restored).filter(tournament=tournament).update(**no_contact(Entrant))
            Tournament.objects.using(restored).filter(pk=tournament.pk).update(
                wiped_at=moment, **no_contact(Tournament)
            )


def _hide_again(present: str, restored: str) -> None:
    """A namesake whom the backup has not yet told apart is hidden with the first of that name."""
    series = {stamp_of(each): each for each in Series.objects.using(restored)}
    for hidden in Player.objects.using(present).filter(is_hidden=True, is_erased=False).select_related("series"):
        if not (own := series.get(stamp_of(hidden.series))):
            continue
        rows = Player.objects.using(restored).filter(series=own, key=hidden.key)
        is_apart = hidden.is_namesake and Split.objects.using(restored).filter(player__in=rows.filter(pk=hidden.pk))
        if not (rows.filter(pk=hidden.pk) if is_apart else rows.filter(is_namesake=False)).update(is_hidden=True):
            Player.objects.using(restored).create(series=own, key=hidden.key, name=hidden.name, is_hidden=True)
