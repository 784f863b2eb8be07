"""Offers the calls that advise on a format, and that move a tournament on."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from tournament.accounts.api import caller_name, owned
from tournament.formats.adviser import advise, cut_to_fit
from tournament.rosters.roster import MAX_PAIRS
from tournament.stages.api.schemas import TournamentOut, tournament_fields
from tournament.stages.services import draws

router = Router(tags=["tournaments"])


class AdviceOut(Schema):
    shape: str
    matches: int
    fewest: int
    sittings: int
    minutes: int
    fits: bool
    stages: list[dict[str, Any]]
    time_limit: int | None = Field(..., description="A match's minutes, in the format that is cut to fit the hours")
    games_to_win: int | None = Field(..., description="Where that format has shorter matches too")


class Evening(Schema):
    pairs: int = Field(..., ge=2, le=MAX_PAIRS)
    tables: int = Field(..., ge=1, le=MAX_PAIRS)
    hours: float = Field(..., gt=0, le=10_000)
    match_minutes: int = Field(40, ge=1, le=600)
    games_to_win: int = Field(2, ge=1, le=5, description="Of the match that takes `match_minutes`")


@router.post("/tournaments/{slug}/advance", response=TournamentOut)
def advance(request: HttpRequest, slug: str) -> dict[str, Any]:
    """Draws and publishes what comes next: the first stage, a Swiss round or the next stage."""
    tournament = owned(request, slug)
    draws.advance(tournament, caller_name(request))
    return tournament_fields(tournament)


@router.get("/advice", response=list[AdviceOut])
def advice(request: HttpRequest, evening: Query[Evening]) -> Any:
    """Returns what each format would take. Its `stages` can be sent as they are.

    If a format that is cut to fit the hours gives each pair more matches than any that fits, it comes last.
    """
    as_usual = advise(evening.pairs, evening.tables, evening.match_minutes, evening.hours)
    fitted = cut_to_fit(as_usual, evening.pairs, evening.tables, evening.hours, evening.games_to_win)
    return [*as_usual, fitted] if fitted else as_usual
