"""Carries wipes, hidden players and erasures from one database to another, which is an older backup of it."""

from tournament.entrants.services.entrants import no_contact
from tournament.models import Entrant, Erasure, Player, Series, Split, Tournament
from tournament.models.erasure import stamp_of


def carry_privacy(present: str, restored: str) -> None:
    """Takes the aliases of two databases at the last migration. The erasures are only marked as pending."""
    _wipe_again(present, restored)
    _hide_again(present, restored)
    known = list(Erasure.objects.using(restored).values_list("key", flat=True))
    for erasure in Erasure.objects.using(present).exclude(key__in=known):
        erasure.pk, erasure.is_pending = None, True
        erasure.save(using=restored, force_insert=True)


def _wipe_again(present: str, restored: str) -> None:
    wiped = {stamp_of(each): each.wiped_at for each in Tournament.objects.using(present)}
    for tournament in Tournament.objects.using(restored):
        moment = wiped.get(stamp_of(tournament))
        if moment and (tournament.wiped_at is None or tournament.wiped_at < moment):
            Entrant.objects.using(restored).filter(tournament=tournament).update(**no_contact())
            Tournament.objects.using(restored).filter(pk=tournament.pk).update(wiped_at=moment)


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
