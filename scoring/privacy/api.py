"""Erases a person, through the API."""

from typing import Annotated, Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema

from scoring.privacy.selectors.elsewhere import copies_left
from scoring.privacy.selectors.people import Person
from scoring.privacy.selectors.plans import ErasurePlan
from scoring.privacy.services import erasure
from scoring.privacy.words import place_of
from tournament.accounts.api import caller, caller_name, owned_entrant
from tournament.backups.services.privacy import backups_holding
from tournament.core.api.types import Strict
from tournament.core.errors import Problem
from tournament.entrants.api import PairName
from tournament.series.api import owned_series

router = Router()


class Ticks(Strict):
    mentions: list[Annotated[str, Field(max_length=40)]] = Field([], description="The ids of those that are to go too")


class Somebody(Ticks):
    name: PairName = Field(..., description="One of the pair's players or substitutes")


class MentionOut(Schema):
    id: str
    slug: str = Field(..., description="Of its tournament or series")
    where: str
    words: str
    text: str = Field(..., description="The words, with those around them")


class CopyOut(Schema):
    tournament: str
    entrant: int
    name: str


class ErasedOut(Schema):
    name: str = Field(..., description="What stands for them from now on")
    mentions: list[MentionOut] = Field(..., description="Words that may be them, and were left as they are")
    elsewhere: list[CopyOut] = Field([], description="Your other pairs that have that name")
    with_other_organizers: int = Field(0, description="Tournaments that took qualifiers from here, and have that name")
    backups: int = Field(0, description="How many of the site's backups may still hold them")


@router.post("/series/{slug}/players/{number}/erase", tags=["series"], response=ErasedOut)
def erase(
    request: HttpRequest, slug: str, number: int, body: Ticks | None = None, confirm: bool = False
) -> dict[str, Any]:
    """Erases a player for good, from every tournament of the series.

    Without `confirm`, a `not_confirmed` error lists the mentions.
    """
    player = get_object_or_404(owned_series(request, slug).players, pk=number)
    return _erase(request, erasure.find_player(player), body.mentions if body else [], confirm)


@router.post("/tournaments/{slug}/entrants/{number}/erase", tags=["entrants"], response=ErasedOut)
def erase_from_pair(
    request: HttpRequest, slug: str, number: int, body: Somebody, confirm: bool = False
) -> dict[str, Any]:
    """Erases anybody in any pair, as a series' player is erased. In a series it reaches all its tournaments."""
    person = erasure.find_in_pair(owned_entrant(request, slug, number), body.name, caller(request))
    return _erase(request, person, body.mentions, confirm)


def _erase(request: HttpRequest, person: Person, ticked: list[str], confirm: bool) -> dict[str, Any]:
    plan = ErasurePlan(person, ticked)
    if not confirm:
        problem = Problem("not_confirmed", _("Erasing cannot be undone. Send “confirm=true”."))
        problem.details = {"mentions": _mentions(plan)}
        raise problem
    reply: dict[str, Any] = {"name": plan.stand_in}
    if record := erasure.erase(plan, caller_name(request)):
        own, others = copies_left(record, caller(request))
        copies = [{"tournament": pair.tournament.slug, "entrant": pair.number, "name": name} for pair, name in own]
        reply |= {"elsewhere": copies, "with_other_organizers": others, "backups": len(backups_holding([record]))}
    return reply | {"mentions": _mentions(plan)}


def _mentions(plan: ErasurePlan) -> list[dict[str, str]]:
    found = ((offer.mention, offer.event, place_of(offer)) for offer in plan.offers)
    return [
        {"id": each.id, "slug": event.slug, "where": place, "words": each.words, "text": "".join(each[1:])}
        for each, event, place in found
    ]
