"""Checks that a match still has the pairs that a write's sender saw, since a correction can seat others."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from scoring.sheets.selectors.sheets import seating_of
from tournament.core.errors import Stale
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import check_seen
from tournament.matches.selectors.matches import summary_of
from tournament.models import Match


@contextmanager
def as_seated(match: Match, seating: str | None, names: tuple[str | None, str | None] = (None, None)) -> Iterator[None]:
    """Holds the lock, once it is sure of that. Only what is given is checked."""
    with tournament_lock(match.tournament, score_only=True):
        if not Match.objects.filter(pk=match.pk).exists():
            raise match_gone()
        summary = summary_of(match)
        message = _("This match has been seated anew since you saw it, so nothing was saved. It is now %(a)s – %(b)s.")
        for seen, present in zip(
            (seating or None, *names), (seating_of(summary), summary.a.name, summary.b.name), strict=True
        ):
            check_seen(seen, present, message % {"a": summary.a, "b": summary.b})
        yield


def match_gone() -> Stale:
    return Stale(_("That match is no longer in the draw, so nothing was saved."))
