"""Stores what a tablet tells the desk of itself."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from scoring.models import Tablet
from tournament.accounts.selectors import Scorer
from tournament.core.selectors.prepared import first, prepared
from tournament.core.services.lock import write_lock
from tournament.core.services.rows import update_row
from tournament.models import Tournament

NOTED_EVERY = timedelta(seconds=20)


def note_tablet(tournament: Tournament, device: str, scorer: Scorer, engine: str | None = None) -> None:
    """Records that it was heard from. Only a scoreboard knows how its `engine` is."""
    known, now = first(_tablets(tournament.pk, device)), timezone.now()
    values = {"judge": scorer.name, "engine": engine or (known.engine if known else Tablet.Engine.LOADING)}
    if known and values == {"judge": known.judge, "engine": known.engine} and now - known.last_contact < NOTED_EVERY:
        return
    with write_lock():
        if known:
            update_row(Tablet, known.pk, last_contact=now, **values)
        else:
            Tablet.objects.get_or_create(tournament=tournament, device=device, defaults=values)


@prepared
def _tablets(tournament: int, device: str) -> QuerySet[Tablet]:
    return Tablet.objects.filter(tournament=tournament, device=device)
