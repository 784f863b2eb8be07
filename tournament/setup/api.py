"""Tournaments, and their standings."""

from collections import Counter
from typing import Annotated, Any, Literal
from zoneinfo import available_timezones

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Status
from pydantic import AfterValidator

from tournament.accounts.api import caller, caller_name, owned, readable
from tournament.core.api import Confirming, Number, Options, Strict, Tidied
from tournament.core.errors import Problem
from tournament.entrants.api import EntrantIn
from tournament.models import Tournament
from tournament.rosters.roster import MAX_PAIRS
from tournament.setup.services import tournaments
from tournament.stages.api.schemas import StageIn, TournamentOut, tournament_fields
from tournament.stages.services.stages import MAX_STAGES

router = Router(tags=["tournaments"])


def _known_zone(name: str) -> str:
    if name not in available_timezones():
        raise ValueError("unknown time zone")
    return name


Title = Annotated[str, Field(min_length=1, max_length=120), Tidied]
Zone = Annotated[str, AfterValidator(_known_zone)]
Language = Literal["es", "ca", "en"]


class TournamentIn(Strict):
    slug: str = Field(..., pattern=r"^[-a-zA-Z0-9_]{1,60}$")
    name: Title
    game: str
    preset: str | None = None
    options: Options | None = None
    open_options: list[str] = []
    tables: Number | None = None
    is_public: bool = True
    language: Language = "es"
    time_zone: Zone = "UTC"
    entrants: list[EntrantIn] = Field([], max_length=MAX_PAIRS)
    stages: list[StageIn] = Field([], max_length=MAX_STAGES)


class TournamentChange(Strict, Confirming):
    name: Title | None = None
    options: Options | None = None
    open_options: list[str] | None = None
    tables: Number | None = None
    is_public: bool | None = None
    language: Language | None = None
    time_zone: Zone | None = None
    calls_by_itself: bool | None = None
    players_keep_score: bool | None = None
    announcement: Annotated[str, Field(max_length=300), Tidied] | None = None


@router.post("/tournaments", response={201: TournamentOut})
def create_tournament(request: HttpRequest, body: TournamentIn) -> Status[dict[str, Any]]:
    """With its entrants in seed order. Nothing is drawn until `advance`."""
    for name, count in Counter(entrant.name for entrant in body.entrants).most_common(1):
        if count > 1:
            raise Problem("duplicate_pair", _("There is already a pair called “%(name)s”.") % {"name": name})
    settings = body.model_dump(exclude={"tables", "entrants", "stages"}, exclude_none=True)
    tournament = tournaments.create_tournament(
        Tournament(**settings),
        caller(request),
        tables=body.tables or 0,
        pairs=[entrant.as_pair() for entrant in body.entrants],
        stages=[stage.as_stage() for stage in body.stages],
    )
    return Status(201, tournament_fields(tournament))


@router.get("/tournaments/{slug}", auth=None, response=TournamentOut)
def read_tournament(request: HttpRequest, slug: str) -> dict[str, Any]:
    return tournament_fields(readable(request, slug))


@router.patch("/tournaments/{slug}", response=TournamentOut)
def change_tournament(request: HttpRequest, slug: str, body: TournamentChange) -> dict[str, Any]:
    tournament = owned(request, slug)
    changes = body.model_dump(exclude={"tables", "confirm"}, exclude_none=True)
    for name, value in changes.items():
        setattr(tournament, name, value)
    tournaments.save_settings(
        tournament, caller_name(request), tables=body.tables, fields=list(changes), confirmed=body.confirm
    )
    return tournament_fields(tournament)
