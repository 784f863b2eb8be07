"""Erasing a player."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Router

from scoring.series.services.erasure import erase_player
from tournament.accounts.api import caller_name
from tournament.core.errors import Problem
from tournament.series.api import owned_series

router = Router(tags=["series"])


@router.post("/series/{slug}/players/{number}/erase")
def erase(request: HttpRequest, slug: str, number: int, confirm: bool = False) -> dict[str, str]:
    """For good, from every tournament of the series. The reply has the name that stands for them."""
    player = get_object_or_404(owned_series(request, slug).players, pk=number)
    if not confirm:
        raise Problem("not_confirmed", _("Erasing cannot be undone. Send “confirm=true”."))
    return {"name": erase_player(player, caller_name(request))}
