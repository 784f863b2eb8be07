"""Annuls or restores a withdrawn pair's matches in the tables. Their logs are not touched."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from tournament.core.errors import Conflict
from tournament.core.services.audit import audit
from tournament.entrants.selectors.withdrawals import tables_to_annul
from tournament.models import Entrant, Slot, Stage
from tournament.stages.selectors.progress import Progress
from tournament.stages.services.outcomes import guarding_outcome
from tournament.stages.services.seating import reseat


def annul_results(entrant: Entrant, actor: str) -> None:
    tournament = entrant.tournament
    with guarding_outcome(tournament, actor, confirmed=True):
        if not tournament.entrants.filter(pk=entrant.pk, withdrawn=True).exists():
            raise Conflict("not_withdrawn", _("Only the results of a pair that has withdrawn can be annulled."))
        stages = tables_to_annul(Progress(tournament), entrant)
        if entrant.seeds.filter(stage__in=stages, is_annulled=False).update(is_annulled=True):
            audit(tournament, actor, "results_annulled", pair=entrant.name)
        _set_forfeits(entrant, stages, Slot.Forfeit.UNDOABLE)


def restore_results(entrant: Entrant, actor: str) -> None:
    with guarding_outcome(entrant.tournament, actor, confirmed=True):
        stages = list(entrant.tournament.stages.filter(seeds__entrant=entrant, seeds__is_annulled=True))
        if entrant.seeds.filter(is_annulled=True).update(is_annulled=False):
            audit(entrant.tournament, actor, "results_restored", pair=entrant.name)
        _set_forfeits(entrant, stages, "")


def _set_forfeits(entrant: Entrant, stages: Iterable[Stage], forfeit: str) -> None:
    """Gives up, or takes up again, a pair's matches with a reported result: an annulled one waits for no answer."""
    for stage in stages:
        reported = entrant.slots.filter(stage=stage, match__awaits_confirmation=True).exclude(
            forfeit=Slot.Forfeit.FINAL
        )
        if numbers := list(reported.values_list("match__number", flat=True)):
            reported.update(forfeit=forfeit)
            reseat(stage, numbers)
