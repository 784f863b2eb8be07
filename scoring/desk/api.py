"""Records who played a match."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Field, Router, Schema

from rules_engine.sides import Side
from scoring.sheets.api import Seen, owned_match, readable_match
from tournament.accounts.api import caller_name
from tournament.core.api.types import Strict
from tournament.core.errors import Problem
from tournament.entrants.forms.lineups import LineupForm, boxes_filled_with
from tournament.entrants.selectors.lineups import lineups_of
from tournament.entrants.services.lineups import PLAYERS_A_SIDE
from tournament.matches.selectors.matches import summary_of
from tournament.models import Match

router = Router(tags=["matches"])

Names = Annotated[list[str], Field(max_length=PLAYERS_A_SIDE)]


class LineupPlayerOut(Schema):
    name: str
    stood_in: bool


class LineupsOut(Schema):
    players_a: list[LineupPlayerOut] = Field(..., description="Empty where nobody is on record")
    players_b: list[LineupPlayerOut]


class LineupsIn(Strict, Seen):
    players_a: Names | None = Field(None, description="Two names, or none to take the record away")
    players_b: Names | None = None


def _lineups(match: Match) -> dict[str, Any]:
    found = {seat.side: [each._asdict() for each in players] for seat, players in lineups_of(summary_of(match))}
    return {"players_a": found.get(Side.A, []), "players_b": found.get(Side.B, [])}


@router.get("/matches/{match_id}/players", auth=None, response=LineupsOut)
def read_players(request: HttpRequest, match_id: int) -> dict[str, Any]:
    return _lineups(readable_match(request, match_id))


@router.put("/matches/{match_id}/players", response=LineupsOut)
def record_players(request: HttpRequest, match_id: int, body: LineupsIn) -> dict[str, Any]:
    """Records who played this match alone. A side that is left out stays as it was."""
    match = owned_match(request, match_id)
    with body.checked(match):
        form = LineupForm(boxes_filled_with(body.players_a, body.players_b), match)
        if not form.is_valid():
            raise Problem("bad_lineup", str(next(iter(form.errors.values()))[0]))
        form.save(caller_name(request))
    return _lineups(match)
