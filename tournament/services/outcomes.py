"""Keeps a change of settings from altering, unasked, what has been decided."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournament.errors import WouldChangeOutcome
from tournament.models import Tournament
from tournament.selectors.progress import Progress
from tournament.services.drafts import changing_results
from tournament.services.lock import audit

MOST_LISTED = 12


@dataclass(frozen=True, slots=True)
class _Outcome:
    champion: str
    places: dict[tuple[int, int], tuple[str, str, int]]  # by stage and pair, in each stage that has ended


@contextmanager
def guarding_outcome(tournament: Tournament, actor: str, *, confirmed: bool) -> Iterator[None]:
    """Holds the lock. Raises `WouldChangeOutcome`, and so undoes the change, unless the organizer has `confirmed`."""
    with changing_results(tournament):
        before = _outcome(tournament)
        yield
        if not before.places:
            return
        after = _outcome(tournament)
        if not confirmed and (changes := _changes(before, after)):
            raise WouldChangeOutcome(changes[:MOST_LISTED] + ["…"] * (len(changes) > MOST_LISTED))
        if before.champion != after.champion:
            audit(tournament, actor, "champion_changed", one=before.champion or "–", other=after.champion or "–")


def _outcome(tournament: Tournament) -> _Outcome:
    progress = Progress(Tournament.objects.get(pk=tournament.pk))  # as stored: the caller's holds the new values
    ended = (progress.standings(stage) for stage in progress.published if progress.standings(stage).is_complete)
    places = {
        (table.stage.pk, row.member.entrant_id): (str(table.stage), row.member.name, row.rank)
        for table in ended
        for rows in table.rows.values()
        for row in rows
    }
    return _Outcome(progress.champion.name if progress.champion else "", places)


def _changes(before: _Outcome, after: _Outcome) -> list[str]:
    changes = []
    if before.champion and before.champion != after.champion:
        names = {"before": before.champion, "after": after.champion or _("Nobody")}
        changes.append(_("Champions: %(after)s, in place of %(before)s") % names)
    for key, (stage, pair, rank) in before.places.items():
        if key in after.places and after.places[key][2] != rank:
            figures = {"stage": stage, "pair": pair, "before": rank, "after": after.places[key][2]}
            changes.append(_("%(stage)s: %(pair)s, from place %(before)s to %(after)s") % figures)
    return changes
