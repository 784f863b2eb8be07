"""Enters single players and pairs them, through the API."""

from typing import Annotated, Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status

from tournament.accounts.api import caller_name, owned, owned_entrant
from tournament.core.api.types import Notices, Strict
from tournament.core.errors import Problem
from tournament.entrants.api import Detail, Email, EntrantOut, Name, entrant_fields
from tournament.entrants.services import singles as services
from tournament.entrants.services.entrants import remove
from tournament.entrants.words import notice_message
from tournament.models import Entrant
from tournament.rosters.private import Sieve
from tournament.rosters.roster import Pair

router = Router(tags=["entrants"])

Id = Annotated[int, Field(ge=1, lt=2**63)]


class SingleIn(Strict):
    name: Name
    club: Detail = ""
    phone: Detail = ""
    email: Email = ""
    document: Detail = ""


class SingleOut(Schema):
    id: int
    name: str
    club: str
    group: str
    phone: str
    email: str
    document: str
    paid: bool
    notices: Notices = []


class PartnersIn(Strict):
    singles: list[Id] | None = Field(None, max_length=2, description="Two ids to pair by hand. Left out, all are drawn")


class PartnersOut(Schema):
    pairs: list[EntrantOut]
    waiting: list[SingleOut]


@router.get("/tournaments/{slug}/singles", response=list[SingleOut])
def list_singles(request: HttpRequest, slug: str) -> list[Entrant]:
    """Lists the players who wait for a partner, in the order in which they came."""
    return list(services.singles_of(owned(request, slug)))


@router.post("/tournaments/{slug}/singles", response={201: SingleOut})
def add_single(request: HttpRequest, slug: str, body: SingleIn) -> Status[dict[str, Any]]:
    """Enters a player with no partner."""
    tournament, sieve = owned(request, slug), Sieve()
    player = sieve.pair(Pair(**body.model_dump()))
    if not (player.name and player.has_room_for_its_details):
        raise Problem("no_name", _("Names are public. Write phones and identity documents in their own boxes."))
    [single] = services.add_singles(tournament, [player], caller_name(request))
    return Status(201, vars(single) | {"notices": list(map(notice_message, sieve.notices(player)))})


@router.post("/tournaments/{slug}/singles/draw", response=PartnersOut)
def draw_partners(request: HttpRequest, slug: str, body: PartnersIn | None = None) -> dict[str, Any]:
    """Pairs the players who wait, by lot. Of an odd number, the last to come goes on waiting."""
    tournament, actor = owned(request, slug), caller_name(request)
    if body and body.singles is not None:
        pairs = [services.pair_by_hand(tournament, body.singles, actor)]
    else:
        pairs = services.pair_by_lot(tournament, actor)
    return {"pairs": list(map(entrant_fields, pairs)), "waiting": services.singles_of(tournament)}


@router.delete("/tournaments/{slug}/singles/{int:single_id}", response={204: None})
def remove_single(request: HttpRequest, slug: str, single_id: int) -> Status[None]:
    """Takes a player out of the pool."""
    remove(get_object_or_404(services.singles_of(owned(request, slug)), pk=single_id), caller_name(request))
    return Status(204, None)


@router.post("/tournaments/{slug}/entrants/{number}/unpair", response=list[SingleOut])
def unpair(request: HttpRequest, slug: str, number: int) -> list[Entrant]:
    """Sends both players of a pair that has not been drawn back to the pool, and lists it."""
    entrant = owned_entrant(request, slug, number)
    services.unpair(entrant, caller_name(request))
    return list(services.singles_of(entrant.tournament))
