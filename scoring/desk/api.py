"""Records who played a match, sets its clock, and lists the warnings."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Field, Router, Schema

from rules_engine.sides import Side
from scoring.sheets.api import MatchOut, Seen, match_reply, owned_match, readable_match
from scoring.sheets.selectors.warnings import warnings_in
from tournament.accounts.api import caller_name, owned
from tournament.core.api.types import Strict
from tournament.core.errors import Problem
from tournament.entrants.forms.lineups import LineupForm, boxes_filled_with
from tournament.entrants.selectors.lineups import lineups_of
from tournament.entrants.services.lineups import PLAYERS_A_SIDE
from tournament.hall.services import match_clocks
from tournament.matches.selectors.matches import summary_of
from tournament.models import Match
from tournament.stages.api.stages import STAGE, owned_stage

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


class ClockIn(Strict):
    action: match_clocks.ClockAction
    minutes: int = Field(0, description="For `add`. A negative number takes time away")


class MatchClockIn(ClockIn, Seen):
    pass


class PresentIn(Strict, Seen):
    pass


class WarningOut(Schema):
    entrant: int
    name: str
    match: int
    reason: str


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


@router.post(STAGE + "/rounds/{round_number}/clock", response=list[MatchOut])
def set_round_clocks(
    request: HttpRequest, slug: str, number: int, round_number: int, body: ClockIn
) -> list[dict[str, Any]]:
    """Acts on the clocks of the round's matches that are under way, and returns those matches."""
    stage = owned_stage(request, slug, number)
    ids = match_clocks.set_round_clocks(stage, round_number, body.action, caller_name(request), body.minutes)
    return [match_reply(match) for match in stage.matches.filter(pk__in=ids).select_related("tournament")]


@router.post("/matches/{match_id}/clock", response=MatchOut)
def set_match_clock(request: HttpRequest, match_id: int, body: MatchClockIn) -> dict[str, Any]:
    match = owned_match(request, match_id)
    with body.checked(match):
        match_clocks.set_match_clock(match, body.action, caller_name(request), body.minutes)
    return match_reply(match)


@router.post("/matches/{match_id}/present", response=MatchOut)
def note_pairs_present(request: HttpRequest, match_id: int, body: PresentIn) -> dict[str, Any]:
    """Says that both pairs of a called match have come, so that it no longer shows them as awaited."""
    match = owned_match(request, match_id)
    with body.checked(match):
        match_clocks.note_pairs_present(match, caller_name(request))
    return match_reply(match)


@router.get("/tournaments/{slug}/warnings", response=list[WarningOut])
def list_warnings(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    """Lists the warnings in force, in the order of play."""
    return [
        {"entrant": each.seat.number, "name": each.seat.name, "match": each.match, "reason": each.reason}
        for each in warnings_in(owned(request, slug))
    ]
