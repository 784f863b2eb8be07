"""Takes a series' past editions through the API."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from tournament.accounts.api import caller, caller_name, owned
from tournament.core.api.types import Number, Strict
from tournament.core.errors import Problem
from tournament.entrants.words import notice_message
from tournament.history.selectors import EditionStatus, PlannedEdition, match_players, plan_history
from tournament.history.services import set_places, store_history
from tournament.models import Series
from tournament.rosters.history import MAX_PLACES, History, read_history
from tournament.rosters.private import sift
from tournament.rosters.roster import MAX_BYTES, MAX_NAME, RosterError
from tournament.series.api import Name, owned_series
from tournament.series.services.counting import count_of

router = Router(tags=["series"])


class HistoryIn(Strict):
    text: str = Field(max_length=MAX_BYTES)
    season: str = Field("", pattern=r"^((18|19|20)[0-9]{2}([-/][0-9]{2,4})?)?$", description="If the text has none")
    nicknames: bool = Field(False, description="If true, no pair's name is split into players")
    take: list[Number] = Field([], max_length=MAX_PLACES, description="Lines to take that would be left out")
    same_as: dict[Name, Name] = Field({}, description="The known player that a name in the text stands for")
    stamp: str | None = Field(None, description="The preview's. If anything has changed since, it is refused")


class FinalPlaceOut(Schema):
    place: int
    name: str
    players: list[str]
    club: str
    record: dict[str, int]


class PastEditionOut(Schema):
    line: int
    season: str
    name: str
    status: EditionStatus = Field(description="`differs` and `played_here` are stored only if `take` has their line")
    places: list[FinalPlaceOut]


class PlayerMatchOut(Schema):
    name: str
    is_known: bool
    suggestions: list[str]


class HistoryOut(Schema):
    editions: list[PastEditionOut]
    players: list[PlayerMatchOut]
    notices: list[str]
    stamp: str
    stored: int


class FinalPlaceIn(Strict):
    entrant: Number
    place: int | None = Field(ge=1, le=MAX_PLACES)


class FinalPlacesIn(Strict):
    places: list[FinalPlaceIn] = Field(max_length=MAX_PLACES)


@router.post("/series/{slug}/history/preview", response=HistoryOut)
def preview_history(request: HttpRequest, slug: str, body: HistoryIn) -> dict[str, Any]:
    """Shows how a sheet of past editions reads. It stores nothing."""
    return _previewed(owned_series(request, slug), _read(body))


@router.post("/series/{slug}/history", response=HistoryOut)
def add_history(request: HttpRequest, slug: str, body: HistoryIn) -> dict[str, Any]:
    """Adds past editions by their final places. Those that are there already are left as they are."""
    series = owned_series(request, slug)
    history = _read(body)
    before = _previewed(series, history)
    same_as = {name: sift(other).public[:MAX_NAME] for name, other in body.same_as.items()}
    stored = store_history(
        series, history.editions, caller(request), ticked=body.take, seen=body.stamp, same_as=same_as
    )
    return before | {"stored": len(stored)}


@router.put("/tournaments/{slug}/places", response={204: None})
def change_places(request: HttpRequest, slug: str, body: FinalPlacesIn) -> Status[None]:
    """Changes the final places of some pairs of a past edition."""
    set_places(owned(request, slug), {each.entrant: (each.place, None) for each in body.places}, caller_name(request))
    return Status(204, None)


def _read(body: HistoryIn) -> History:
    try:
        return read_history(body.text, season=body.season, taken=body.take, nicknames=body.nicknames)
    except RosterError as error:
        raise Problem("bad_history", notice_message(error.notice)) from error


def _previewed(series: Series, history: History) -> dict[str, Any]:
    plan = plan_history(series, history.editions)
    return {
        "editions": list(map(_edition_fields, plan.editions)),
        "players": [each._asdict() for each in match_players(history.editions, count_of(series, private_too=True))],
        "notices": list(map(notice_message, history.notices)),
        **{"stamp": plan.stamp, "stored": 0},
    }


def _edition_fields(planned: PlannedEdition) -> dict[str, Any]:
    edition = planned.edition
    places = [
        {
            "place": each.place,
            "record": each.record,
            **{key: getattr(each.pair, key) for key in ("name", "players", "club")},
        }
        for each in edition.places
    ]
    return {
        "line": edition.line,
        "season": edition.season,
        "name": planned.name,
        "status": planned.status,
        "places": places,
    }
