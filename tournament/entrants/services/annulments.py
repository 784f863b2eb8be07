"""Whether the matches of a pair that has withdrawn count in the tables. The matches themselves are not touched."""

from django.utils.translation import gettext as _

from tournament.core.errors import Conflict
from tournament.core.services.audit import audit
from tournament.entrants.selectors.annulments import tables_to_annul
from tournament.models import Entrant
from tournament.stages.selectors.progress import Progress
from tournament.stages.services.outcomes import guarding_outcome


def annul_results(entrant: Entrant, actor: str) -> None:
    tournament = entrant.tournament
    with guarding_outcome(tournament, actor, confirmed=True):
        if not tournament.entrants.filter(pk=entrant.pk, withdrawn=True).exists():
            raise Conflict("not_withdrawn", _("Only the results of a pair that has withdrawn can be annulled."))
        stages = tables_to_annul(Progress(tournament), entrant)
        if entrant.seeds.filter(stage__in=stages, is_annulled=False).update(is_annulled=True):
            audit(tournament, actor, "results_annulled", pair=entrant.name)


def restore_results(entrant: Entrant, actor: str) -> None:
    with guarding_outcome(entrant.tournament, actor, confirmed=True):
        if entrant.seeds.filter(is_annulled=True).update(is_annulled=False):
            audit(entrant.tournament, actor, "results_restored", pair=entrant.name)
