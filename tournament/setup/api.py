"""Making, reading and changing a tournament."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Field, Router, Status

from tournament.accounts.api import caller, caller_name, owned, readable
from tournament.core.api.settings import given_settings, settings_in
from tournament.core.api.types import Confirming, Number, Tidied
from tournament.entrants.api import EntrantIn
from tournament.models import Tournament
from tournament.rosters.roster import MAX_PAIRS
from tournament.setup.services import tournaments
from tournament.stages.api.schemas import StageIn, TournamentOut, tournament_fields
from tournament.stages.services.stages import MAX_STAGES

router = Router(tags=["tournaments"])


class TournamentIn(settings_in(Tournament, takes_null=True)):  # type: ignore[misc]
    slug: str = Field(..., pattern=r"^[-a-zA-Z0-9_]{1,60}$")
    name: Annotated[str, Field(min_length=1, max_length=120), Tidied]
    game: str
    preset: str | None = None
    tables: Number | None = None
    entrants: list[EntrantIn] = Field([], max_length=MAX_PAIRS)
    allow_namesakes: bool = Field(False, description="Take pairs that have the same name")
    stages: list[StageIn] = Field([], max_length=MAX_STAGES)


class TournamentChange(settings_in(Tournament, takes_null=True), Confirming):  # type: ignore[misc]
    """What is left out stays as it is."""

    tables: Number | None = None


@router.post("/tournaments", response={201: TournamentOut})
def create_tournament(request: HttpRequest, body: TournamentIn) -> Status[dict[str, Any]]:
    """With its entrants in seed order. Nothing is drawn until `advance`."""
    tournament = tournaments.create_tournament(
        Tournament(slug=body.slug, game=body.game, **given_settings(Tournament, body)),
        caller(request),
        tables=body.tables or 0,
        pairs=[entrant.as_pair() for entrant in body.entrants],
        stages=[stage.as_stage() for stage in body.stages],
        allow_namesakes=body.allow_namesakes,
    )
    return Status(201, tournament_fields(tournament))


@router.get("/tournaments/{slug}", auth=None, response=TournamentOut)
def read_tournament(request: HttpRequest, slug: str) -> dict[str, Any]:
    return tournament_fields(readable(request, slug))


@router.patch("/tournaments/{slug}", response=TournamentOut)
def change_tournament(request: HttpRequest, slug: str, body: TournamentChange) -> dict[str, Any]:
    tournament = owned(request, slug)
    changes = given_settings(Tournament, body)
    for name, value in changes.items():
        setattr(tournament, name, value)
    tournaments.save_settings(
        tournament, caller_name(request), tables=body.tables, fields=list(changes), confirmed=body.confirm
    )
    return tournament_fields(tournament)
