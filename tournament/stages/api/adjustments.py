"""Offers the calls that adjust a pair's row in a table."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Field, Router, Status

from tournament.accounts.api import caller_name, owned_entrant
from tournament.core.api.types import Number, Strict, Tidied
from tournament.stages.api.schemas import AdjustmentOut, adjustment_fields
from tournament.stages.api.stages import STAGE, owned_stage
from tournament.stages.services import adjustments
from tournament.stages.services.adjustments import MAX_AMOUNT, MAX_REASON
from tournament.stages.services.draws import as_seen

router = Router(tags=["stages"])


class AdjustmentIn(Strict):
    entrant: Number
    figure: Literal["wins", "games_won", "league_points"]
    amount: int = Field(..., ge=-MAX_AMOUNT, le=MAX_AMOUNT, strict=True, description="Negative to take away; not 0")
    reason: Annotated[str, Field(min_length=1, max_length=MAX_REASON), Tidied]


@router.post(f"{STAGE}/adjustments", response={201: AdjustmentOut})
def add_adjustment(
    request: HttpRequest, slug: str, number: int, body: AdjustmentIn, seen: str = ""
) -> Status[dict[str, Any]]:
    """Adds wins, games or league points to a pair's, or takes them away.

    The standings list it. Sent again it counts again, unless `seen` holds the stage's stamp.
    """
    stage, entrant = owned_stage(request, slug, number), owned_entrant(request, slug, body.entrant)
    with as_seen(stage, seen):
        made = adjustments.adjust(stage, entrant, body.figure, body.amount, body.reason, caller_name(request))
    return Status(201, adjustment_fields(made, entrant.number))


@router.delete(f"{STAGE}/adjustments/{{adjustment_id}}", response={204: None})
def remove_adjustment(request: HttpRequest, slug: str, number: int, adjustment_id: int) -> Status[None]:
    adjustments.remove_adjustment(owned_stage(request, slug, number), adjustment_id, caller_name(request))
    return Status(204, None)
