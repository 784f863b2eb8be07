"""Lists where the draws no longer agree with the results, and offers the remedies that no other call gives."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Router

from tournament.accounts.api import Voiding, caller_name, owned
from tournament.core.api.types import Number, Strict
from tournament.stages.api.stages import STAGE, DifferenceOut, DrawOut, difference_fields, draw_of, owned_stage
from tournament.stages.selectors.differences import differences
from tournament.stages.selectors.progress import Progress
from tournament.stages.services import remedies, ties
from tournament.stages.services.draws import as_seen

router = Router(tags=["stages"])


class DecisionIn(Strict):
    entrants: list[Number] = Field(..., description="The pairs that the lots or the decision were among")


@router.get("/tournaments/{slug}/differences", response=list[DifferenceOut])
def list_differences(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    """Lists each draw, draft, play-off and tie decision that the results no longer bear out."""
    return [difference_fields(each) for each in differences(Progress(owned(request, slug)))]


@router.post(f"{STAGE}/follow-correction", response=DrawOut)
def follow_correction(request: HttpRequest, slug: str, number: int, body: Voiding, seen: str = "") -> dict[str, Any]:
    """Seats each pair in the stead of the one whose place it has now."""
    stage = owned_stage(request, slug, number)
    with as_seen(stage, seen):
        remedies.follow_correction(stage, caller_name(request), body.consent(request))
    return draw_of(stage)


@router.post(f"{STAGE}/redraw", response=DrawOut)
def redraw(request: HttpRequest, slug: str, number: int, body: Voiding, seen: str = "") -> dict[str, Any]:
    """Replaces the draw with a draft from today's results, by the same random seed."""
    stage = owned_stage(request, slug, number)
    with as_seen(stage, seen):
        remedies.redraw(stage, caller_name(request), body.consent(request))
    return draw_of(stage)


@router.post(f"{STAGE}/keep", response=DrawOut)
def keep(request: HttpRequest, slug: str, number: int, seen: str = "") -> dict[str, Any]:
    """Lets the draw stand as it is."""
    stage = owned_stage(request, slug, number)
    with as_seen(stage, seen):
        remedies.keep(stage, caller_name(request))
    return draw_of(stage)


@router.post(f"{STAGE}/undo-decision", response=DrawOut)
def undo_decision(request: HttpRequest, slug: str, number: int, body: DecisionIn, seen: str = "") -> dict[str, Any]:
    stage = owned_stage(request, slug, number)
    with as_seen(stage, seen):
        ties.undo_decision(stage, body.entrants, caller_name(request))
    return draw_of(stage)
