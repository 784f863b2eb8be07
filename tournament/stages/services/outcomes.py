"""Keeps a change of settings, or a judge, from altering, unasked, what has been decided."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournament.core.errors import Forbidden, WouldChangeOutcome
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import Confirmed, fingerprint, is_confirmed
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Stage, Tournament
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.standings import CHAIN_ROLES

MAX_LISTED = 12


@dataclass(frozen=True, slots=True)
class _Outcome:
    champion: str
    places: dict[tuple[int, int], tuple[str, str, int]]  # by stage and pair, in each stage that has ended


@contextmanager
def guarding_outcome(tournament: Tournament, actor: str, *, confirmed: Confirmed) -> Iterator[None]:
    """Guards a change of settings.

    Holds the lock. Raises `WouldChangeOutcome`, and so undoes the change, unless the organizer has `confirmed` it.
    """
    with tournament_lock(tournament):
        before = _outcome(tournament)
        yield
        if not before.places:
            return
        after = _outcome(tournament)
        require_confirmation(_changes(before, after), confirmed)
        if before.champion != after.champion:
            audit(tournament, actor, "champion_changed", one=before.champion or "–", other=after.champion or "–")


def require_confirmation(changes: list[str], confirmed: Confirmed) -> None:
    """Raises `WouldChangeOutcome` if there are changes, and the organizer has not confirmed just these."""
    if changes and not is_confirmed(confirmed, shown := fingerprint(changes)):
        raise WouldChangeOutcome(changes[:MAX_LISTED] + ["…"] * (len(changes) > MAX_LISTED), shown)


def check_nothing_rests_on(summary: MatchSummary) -> None:
    """Refuses a judge another winner once a withdrawal, round or stage rests on it. A bracket checks its own seats."""
    stage = summary.stage
    seated = [seat.entrant_id for seat in summary.seats if seat.entrant_id]
    if stage.tournament.entrants.filter(pk__in=seated, withdrawn=True).exists():
        raise Forbidden("organizer_only", _("A pair has withdrawn since. Only the organizer can change this winner."))
    later = stage.tournament.stages.filter(number__gt=stage.number, role__in=CHAIN_ROLES)
    was_built_on = stage.role != Stage.Role.CONSOLATION and later.exclude(status=Stage.Status.PLANNED).exists()
    if was_built_on or (stage.system.pairs_by_round and stage.matches.filter(round__number__gt=summary.round).exists()):
        raise Forbidden(
            "organizer_only", _("The next round has been drawn. Only the organizer can change this winner.")
        )


def _outcome(tournament: Tournament) -> _Outcome:
    progress = Progress(Tournament.objects.get(pk=tournament.pk))  # as stored: the caller's holds the new values
    ended = (progress.standings(stage) for stage in progress.published if progress.standings(stage).is_complete)
    places = {
        (table.stage.pk, row.member.entrant_id): (str(table.stage), row.member.name, table.ranks[row.member.entrant_id])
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
            params = {"stage": stage, "pair": pair, "before": rank, "after": after.places[key][2]}
            changes.append(_("%(stage)s: %(pair)s, from place %(before)s to %(after)s") % params)
    return changes
