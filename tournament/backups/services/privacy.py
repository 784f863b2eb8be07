"""Keeps backups from bringing back what was wiped, hidden or erased."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from django.utils.translation import gettext as _

from tournament.backups.selectors import counterparts, kept_backups, kept_exports
from tournament.backups.services.backups import keep_automatic_backup
from tournament.models import Entrant, Erasure, Player, Revocation, Series, Slot, Split, Tournament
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
    for erasure in [*erasures, *_of_earlier_names(erasures, present, restored)]:
        erasure.pk, erasure.is_pending = None, True
        erasure.save(using=restored, force_insert=True)
    # One with no names only took more mentions, and those of one moment are of one person.
    if erased := len({each.created_at for each in erasures if each.names}):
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


def _of_earlier_names(erasures: Sequence[Erasure], present: str, restored: str) -> Iterator[Erasure]:
    """Yields an erasure for each name that was corrected after the backup, and then erased as it had become.

    It reaches only that tournament, since elsewhere the earlier name may be another person's.
    """
    now, tournaments = counterparts(present, restored), Tournament.objects.using(restored)
    for erasure in erasures:
        for tournament in (each for each in erasure.searched_among(tournaments) if each.pk in now):
            for name in _earlier_names(erasure.stand_in, tournament, now[tournament.pk]):
                if not any(each.digest(name) in each.names for each in erasures):
                    fields = ("stand_in", "mentions", "held_since", "created_at")
                    same = {field: getattr(erasure, field) for field in fields}
                    earlier = Erasure(tournaments=[stamp_of(tournament)], **same)
                    earlier.names = [earlier.digest(name)]
                    yield earlier


def _earlier_names(stand_in: str, then: Tournament, now: Tournament) -> Iterator[str]:
    """Yields the names that a backup has in the place of a stand-in, and that the tournament no longer has anywhere."""

    def people(pair: Entrant) -> list[str]:
        return [*(pair.known_players or [pair.name]), *pair.substitutes]

    pairs = list(now.entrants.all())
    lineups = Slot.objects.using(now._state.db).filter(entrant__tournament=now, lineup__isnull=False)
    fielded = (name for lineup in lineups.values_list("lineup", flat=True) for name in lineup["players"])
    still_there = set(map(identity_key, [*fielded, *(name for pair in pairs for name in people(pair))]))
    for pair in (each for each in pairs if stand_in in people(each)):
        same = {"pk": pair.pk} if then.pk == now.pk else {"number": pair.number}
        for before in map(people, then.entrants.filter(**same)):
            gone = [name for name in before if identity_key(name) not in still_there]
            in_its_place = before[people(pair).index(stand_in) :][:1]
            if stand_in not in before:
                yield from (name for name in gone if len(gone) == 1 or name in in_its_place)


def _wipe_again(present: str, restored: str) -> Iterator[str]:
    here = counterparts(present, restored)
    for tournament in Tournament.objects.using(restored):
        own = here.get(tournament.pk)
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
