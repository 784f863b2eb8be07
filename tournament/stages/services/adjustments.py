"""Adds wins, games or league points to a pair's, or takes them away, as the organizer decides."""

from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit
from tournament.core.staleness import Confirmed
from tournament.models import Adjustment, Entrant, Stage
from tournament.stages.services.outcomes import guarding_outcome

MAX_AMOUNT = 999
MAX_REASON = 200


def adjust(
    stage: Stage, entrant: Entrant, figure: str, amount: int, reason: str, actor: str, *, confirmed: Confirmed = True
) -> Adjustment:
    """Stores an adjustment.

    Unless it is `confirmed`, raises `WouldChangeOutcome` where it moves a place in a stage that has ended.
    """
    with guarding_outcome(stage.tournament, actor, confirmed=confirmed):
        stage.refresh_from_db()
        seed = stage.seeds.filter(entrant=entrant).first()
        if not stage.system.has_table:
            raise Conflict("no_table", _("A bracket has no table to adjust. Correct the match's result instead."))
        if seed is None:
            raise Problem("not_in_stage", _("That pair is not playing this stage."))
        if seed.is_annulled:
            raise Conflict("annulled", _("That pair's results are annulled, so it has no figures to adjust."))
        if figure == Adjustment.Figure.LEAGUE_POINTS and not stage.league_points:
            raise Conflict("no_league_points", _("This stage gives no league points. Set them in its settings first."))
        if not 0 < abs(amount) <= MAX_AMOUNT:
            raise Problem("bad_amount", _("Add or take from 1 to %(limit)s.") % {"limit": MAX_AMOUNT})
        if not reason:
            raise Problem("reason_needed", _("Give the reason for the decision: it is shown with the standings."))
        adjustment = stage.adjustments.create(entrant=entrant, figure=figure, amount=amount, reason=reason)
        _audit(adjustment, actor, f"{figure}_adjusted")
    return adjustment


def remove_adjustment(stage: Stage, pk: int, actor: str) -> None:
    with guarding_outcome(stage.tournament, actor, confirmed=True):
        adjustment = stage.adjustments.filter(pk=pk).first()
        if adjustment is None:
            raise Conflict("no_such_adjustment", _("That adjustment is not there. Someone may just have removed it."))
        _audit(adjustment, actor, "adjustment_removed")
        adjustment.delete()


def _audit(adjustment: Adjustment, actor: str, action: str) -> None:
    stage, amount = adjustment.stage, f"{adjustment.amount:+}"
    details = {"stage": str(stage), "pair": adjustment.entrant.name, "amount": amount, "reason": adjustment.reason}
    audit(stage.tournament, actor, action, **details)
