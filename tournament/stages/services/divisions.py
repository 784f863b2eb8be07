"""Makes a stage's groups divisions, and puts them in order."""

from django.utils.translation import gettext as _

from tournament.core.errors import Conflict
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import Confirmed
from tournament.models import Stage, Tournament
from tournament.stages.selectors.divisions import divisions_of, order_to_keep
from tournament.stages.services.stages import save_stage


def rank_groups(stage: Stage, are_ranked: bool, actor: str, confirmed: Confirmed = False) -> None:
    """Says whether the groups are divisions. In a stage that has ended it can raise `WouldChangeOutcome`."""
    with tournament_lock(stage.tournament):
        stage.refresh_from_db()
        stage.ranked_groups = are_ranked
        save_stage(stage.tournament, stage, actor, confirmed=confirmed)


def put_above(stage: Stage, name: str, other: str, actor: str, confirmed: Confirmed = False) -> None:
    """Puts one division just above another. Done twice, it counts once."""
    with tournament_lock(stage.tournament):
        stage.refresh_from_db()
        names = divisions_of(stage).names
        if name == other or not {name, other} <= set(names):
            raise Conflict("no_such_group", _("There is no such group."))
        names.remove(name)
        names.insert(names.index(other), name)
        stage.group_order = names
        save_stage(stage.tournament, stage, actor, confirmed=confirmed)


def keep_divisions_in_order(tournament: Tournament) -> None:
    """Stores the order that the list gives its divisions. Call it under the lock, once pairs are added."""
    for stage in tournament.stages.filter(draw=Stage.Draw.GIVEN):
        if (order := order_to_keep(stage)) != stage.group_order:
            Stage.objects.filter(pk=stage.pk).update(group_order=order)
