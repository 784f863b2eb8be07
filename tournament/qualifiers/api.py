"""Brings in pairs by their place, through the API."""

from typing import Annotated, Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from pydantic import AfterValidator, BeforeValidator

from tournament.accounts.api import Voiding, caller, caller_name, owned
from tournament.core.api.types import Count, Number, Strict, Tidied
from tournament.entrants.api import GroupName
from tournament.models import Tournament
from tournament.qualifiers.selectors.asks import MAX_SOURCES, PlacesRequest
from tournament.qualifiers.selectors.holdings import Holding, holdings
from tournament.qualifiers.selectors.lines import QualifierFate
from tournament.qualifiers.selectors.places import Place
from tournament.qualifiers.selectors.plans import QualifierPlan, plan_for
from tournament.qualifiers.selectors.sources import SourceChange, source_called
from tournament.qualifiers.selectors.tables import table_called
from tournament.qualifiers.services import sources
from tournament.qualifiers.services.bringing import MAX_REASON, bring_in
from tournament.qualifiers.words import change_text, line_text, tie_problem
from tournament.rosters.roster import MAX_PAIRS

router = Router(tags=["qualifiers"])


def _not_zero(place: int) -> int:
    if not place:
        raise ValueError("Places count from 1, or from -1 at the foot")
    return place


PlaceNumber = Annotated[int, Field(ge=-MAX_PAIRS, le=MAX_PAIRS, strict=True), AfterValidator(_not_zero)]
Pairs = Annotated[list[Number], Field(max_length=MAX_PAIRS)]
AsText = BeforeValidator(lambda value: str(value) if type(value) is int else value)


class SourceIn(Strict):
    """Asks for places in one source. It adds to what was asked before. Pairs go by their numbers in the source."""

    tournament: str = Field(pattern="^[-a-zA-Z0-9_]+$", max_length=60)
    places: list[PlaceNumber] = Field([], max_length=MAX_PAIRS, description="1 is the first, and -1 the last")
    group: Annotated[GroupName | None, AsText] = Field(None, description="Its name, letter or number")
    stage: Count | None = Field(None, description="Where several stages have that group; otherwise the first")
    into: GroupName | None = Field(None, description="The group that they go to here")
    declined: Pairs = []
    accepted: Pairs = Field([], description="Pairs that had declined")
    apart: Pairs = Field([], description="Pairs that only look like one that is here")
    order: Pairs = Field([], description="Settles a `tie_at_cut`: its pairs, the best first")
    follow: bool = Field(False, description="Follow a correction")
    reopen_ties: bool = False
    take_back: bool = Field(False, description="Take back every place, and the pairs that came by them")


class QualifiersIn(Voiding, Strict):
    sources: list[SourceIn] = Field(alias="from", min_length=1, max_length=MAX_SOURCES)
    reason: Annotated[str, Field(max_length=MAX_REASON, description="For an `order`"), Tidied] = ""
    seen: str | None = Field(None, description="The preview's `stamp`")


class HeldPlaceOut(Schema):
    place: int
    pair: int | None = Field(description="Its number in the source")
    entrant: int | None = Field(description="Its number here")
    name: str | None


class PlanLineOut(HeldPlaceOut):
    tournament: str
    fate: QualifierFate
    message: str


class PlanOut(Schema):
    stamp: str
    pairs: list[PlanLineOut]
    notices: list[str]


class HeldOut(HeldPlaceOut):
    group: str | None
    into: str | None


class SourceChangeOut(Schema):
    kind: SourceChange
    message: str
    is_kept: bool
    stamp: str


class SourceOut(Schema):
    id: int
    tournament: str
    is_watched: bool
    places: list[HeldOut]
    declined: list[int]
    rulings: list[list[list[int]]]
    change: SourceChangeOut | None


@router.get("/tournaments/{slug}/qualifiers", response=list[SourceOut])
def list_qualifiers(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    """Lists what has been taken from each source, and any change in its results since."""
    return [_source_fields(each) for each in holdings(owned(request, slug), caller(request))]


@router.post("/tournaments/{slug}/qualifiers/preview", response=PlanOut)
def preview_qualifiers(request: HttpRequest, slug: str, body: QualifiersIn) -> dict[str, Any]:
    """Shows what the same body would do. It stores nothing."""
    tournament = owned(request, slug)
    plan = plan_for(tournament, _asks(request, tournament, body), caller(request))
    if plan.has_ties:
        raise tie_problem(plan)
    return _plan_fields(plan)


@router.post("/tournaments/{slug}/qualifiers", response=PlanOut)
def bring_in_qualifiers(request: HttpRequest, slug: str, body: QualifiersIn) -> dict[str, Any]:
    """Enters the pairs that hold those places, by each tournament's final ranking or in one group of it."""
    tournament = owned(request, slug)
    asks, consent = _asks(request, tournament, body), body.consent(request)
    return _plan_fields(
        bring_in(tournament, asks, caller(request), reason=body.reason, seen=body.seen, consent=consent)
    )


@router.post("/tournaments/{slug}/qualifiers/{int:source_id}/keep", response={204: None})
def keep_qualifiers(request: HttpRequest, slug: str, source_id: int, seen: str | None = None) -> Status[None]:
    """Leaves the pairs as they are after a correction. `seen` is the change's `stamp`."""
    tournament = owned(request, slug)
    sources.keep(tournament, get_object_or_404(tournament.sources, pk=source_id).pk, caller(request), seen)
    return Status(204, None)


@router.delete("/tournaments/{slug}/qualifiers/{int:source_id}", response={204: None})
def forget_source(request: HttpRequest, slug: str, source_id: int) -> Status[None]:
    """Stops watching a source. Its pairs stay."""
    tournament = owned(request, slug)
    sources.forget(tournament, get_object_or_404(tournament.sources, pk=source_id).pk, caller_name(request))
    return Status(204, None)


def _asks(request: HttpRequest, tournament: Tournament, body: QualifiersIn) -> list[PlacesRequest]:
    asks: dict[str, PlacesRequest] = {}
    for each in body.sources:
        if each.tournament not in asks:
            asks[each.tournament] = PlacesRequest(source_called(tournament, each.tournament, caller(request)))
        ask = asks[each.tournament]
        table = table_called(ask.source, each.group or "", each.stage)
        ask.places += [Place(table, place, each.into or "") for place in each.places]
        for pair in each.order:
            ask.order.setdefault(pair, len(ask.order))
        for name in ("declined", "accepted", "apart"):
            getattr(ask, name).update(getattr(each, name))
        for name in ("follow", "reopen_ties", "take_back"):
            setattr(ask, name, getattr(ask, name) or getattr(each, name))
    return list(asks.values())


def _plan_fields(plan: QualifierPlan) -> dict[str, Any]:
    pairs = [
        {"tournament": line.revision.row.slug, "place": line.place.place, "pair": line.number}
        | {"entrant": line.entrant and line.entrant.number, "name": line.name or None}
        | {"fate": line.fate, "message": line_text(plan, line)}
        for line in plan.lines
    ]
    return {"stamp": plan.stamp, "pairs": pairs, "notices": plan.notices}


def _source_fields(holding: Holding) -> dict[str, Any]:
    row, watch, change = holding.row, holding.watch, None
    if watch and watch.change:
        change = {"kind": watch.change, "message": change_text(watch), "is_kept": watch.is_kept, "stamp": watch.stamp}
    places = [
        {"place": each.place.place, "group": each.group or None, "into": each.place.into or None, "pair": each.number}
        | {"entrant": each.entrant and each.entrant.number, "name": each.entrant and each.entrant.name}
        for each in holding.places
    ]
    stored = {"id": row.pk, "tournament": row.slug, "declined": row.declined, "rulings": row.rulings}
    return stored | {"is_watched": watch is not None, "places": places, "change": change}
