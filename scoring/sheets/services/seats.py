"""A write to a match says who its sender saw seated there, since a correction can seat others."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from scoring.sheets.selectors.sheets import seating_of
from tournament.core.errors import Conflict
from tournament.core.services.lock import tournament_lock
from tournament.matches.selectors.matches import summary_of
from tournament.models import Match


@contextmanager
def as_seated(match: Match, seating: str | None, names: tuple[str | None, str | None] = (None, None)) -> Iterator[None]:
    """Holds the lock, once it is sure of that. Only what is given is checked."""
    with tournament_lock(match.tournament, score_only=True):
        if not Match.objects.filter(pk=match.pk).exists():
            raise match_gone()
        summary = summary_of(match)
        is_renamed = any(name not in (None, seat.name) for name, seat in zip(names, summary.seats, strict=True))
        if is_renamed or (seating and seating != seating_of(summary)):
            message = _(
                "This match has been seated anew since you saw it, so nothing was saved. It is now %(a)s – %(b)s."
            )
            raise Conflict("stale", message % {"a": summary.a, "b": summary.b})
        yield


def match_gone() -> Conflict:
    return Conflict("stale", _("That match is no longer in the draw, so nothing was saved."))
