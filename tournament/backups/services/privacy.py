"""Keeps backups from bringing back what was wiped, hidden or erased."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path

from django.utils.translation import gettext as _

from tournament.backups.selectors import kept_backups, kept_exports
from tournament.backups.services.backups import keep_automatic_backup
from tournament.models import Entrant, Erasure, Player, Revocation, Series, Split, Tournament
from tournament.models.erasure import stamp_of
from tournament.models.privacy import no_contact
from tournament.models.revocation import contacts, digest_of, showing
from tournament.rosters.identities import identity_key
from tournament.rosters.names import players_of


def carry_privacy(present: str, restored: str) -> list[str]:
    """Carries wipes, hidden players and erasures from a database to an older one, both at the last migration.

    It takes their aliases. The erasures are only marked as pending. It returns what it carried, in words.
    """
    kept = list(_wipe_again(present, restored))
    if hidden := _hide_again(present, restored):
        kept.append(_("Players who stay hidden: %(count)s.") % {"count": hidden})
    known = list(Erasure.objects.using(restored).values_list("key", flat=True))
    erasures = list(Erasure.objects.using(present).exclude(key__in=known))
    for erasure in erasures:
        erasure.pk, erasure.is_pending = None, True
        erasure.save(using=restored, force_insert=True)
    if erased := sum(bool(each.names) for each in erasures):  # one with no names only took more mentions
        kept.append(_("People who stay erased: %(count)s.") % {"count": erased})
    return kept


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


def _wipe_again(present: str, restored: str) -> Iterator[str]:
    here = {stamp_of(each): each for each in Tournament.objects.using(present)}
    for tournament in Tournament.objects.using(restored):
        own = here.get(stamp_of(tournament))
        wipe_time = own.wiped_at if own else None
        is_behind = not own or (tournament.wiped_at and (wipe_time is None or wipe_time < tournament.wiped_at))
        if is_behind and Revocation.objects.using(present).filter(digest=digest_of(contacts(tournament))).exists():
            # Its time is not known. The earliest spares the phones in any backup that was made after it.
            wipe_time = (tournament.wiped_at or tournament.created_at) + timedelta.resolution
        if wipe_time and (tournament.wiped_at is None or tournament.wiped_at < wipe_time):
            Entrant.objects.using(restored).filter(tournament=tournament).update(**no_contact(Entrant))
            Tournament.objects.using(restored).filter(pk=tournament.pk).update(
                wiped_at=wipe_time, **no_contact(Tournament)
            )
            yield _("In “%(name)s”, phones and documents stay wiped.") % {"name": (own or tournament).name}


def _hide_again(present: str, restored: str) -> int:
    """Returns how many more it hides. A namesake not yet told apart there goes with the first of that name."""
    hidden_there = Player.objects.using(restored).filter(is_hidden=True)
    before = hidden_there.count()
    series = {stamp_of(each): each for each in Series.objects.using(restored)}
    for hidden in Player.objects.using(present).filter(is_hidden=True, is_erased=False).select_related("series"):
        if not (own := series.get(stamp_of(hidden.series))):
            continue
        rows = Player.objects.using(restored).filter(series=own, key=hidden.key)
        is_apart = hidden.is_namesake and Split.objects.using(restored).filter(player__in=rows.filter(pk=hidden.pk))
        if not (rows.filter(pk=hidden.pk) if is_apart else rows.filter(is_namesake=False)).update(is_hidden=True):
            Player.objects.using(restored).create(series=own, key=hidden.key, name=hidden.name, is_hidden=True)
    for stamp in series.keys() - set(map(stamp_of, Series.objects.using(present))):
        _hide_as_recorded(series[stamp], present, restored)
    return hidden_there.count() - before


def _hide_as_recorded(series: Series, present: str, restored: str) -> None:
    """Hides whoever was ever hidden in a series that has since been deleted, or lost to an earlier restore."""
    recorded = set(Revocation.objects.using(present).values_list("digest", flat=True))
    pairs = Entrant.objects.using(restored).filter(tournament__series=series)
    names = {identity_key(name): name for pair in pairs for name in players_of(pair.name, pair.players)}
    rows = Player.objects.using(restored).filter(series=series, is_namesake=False)
    for key, name in (names | dict(rows.values_list("key", "name"))).items():
        if digest_of(showing(series, key)) in recorded and not rows.filter(key=key).update(is_hidden=True):
            Player.objects.using(restored).create(series=series, key=key, name=name, is_hidden=True)
