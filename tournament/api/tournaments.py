"""Tournaments, and their standings."""

from collections import Counter
from functools import lru_cache
from typing import Annotated, Any, Literal
from zoneinfo import available_timezones

import orjson
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema, Status
from pydantic import AfterValidator

from tournament.api.access import Number, caller, caller_name, owned, readable
from tournament.api.schemas import Confirming, EntrantIn, Options, RecordOut, StageIn, Strict, Tidied, record_figures
from tournament.errors import Problem
from tournament.formats.adviser import advise
from tournament.formats.standings import Reason, Row
from tournament.models import Stage, Tournament
from tournament.rosters.roster import MAX_PAIRS
from tournament.selectors.progress import Progress
from tournament.selectors.public.shared import shared_progress
from tournament.selectors.standings import Member
from tournament.services import draws, tables, tournaments
from tournament.services.stages import MOST_STAGES
from tournament.wording.standings import reason_text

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
    stages: list[StageIn] = Field([], max_length=MOST_STAGES)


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


class StageOut(Schema):
    number: int
    name: str
    format: str
    role: str
    status: str
    random_seed: int | None


class TournamentOut(Schema):
    slug: str
    name: str
    game: str
    preset: str
    options: dict[str, str]
    tables: int
    url: str
    stages: list[StageOut]
    next_step: str
    champion: str | None


class RowOut(RecordOut):
    rank: int
    number: int
    name: str
    club: str | None
    withdrawn: bool
    reason: str | None


class TableOut(Schema):
    stage: int
    group: int | None
    rows: list[RowOut]


class PlaceOut(Schema):
    rank: int
    number: int
    name: str
    stage: int


class ClubOut(RecordOut):
    rank: int
    club: str


class AdviceOut(Schema):
    shape: str
    matches: int
    fewest: int
    sittings: int
    minutes: int
    fits: bool
    stages: list[dict[str, Any]]


class Evening(Schema):
    pairs: int = Field(..., ge=2, le=MAX_PAIRS)
    tables: int = Field(..., ge=1, le=MAX_PAIRS)
    hours: float = Field(..., gt=0, le=10_000)
    match_minutes: int = Field(40, ge=1, le=600)


def described(tournament: Tournament) -> dict[str, Any]:
    progress = Progress(tournament)
    stage_fields = ("number", "format", "role", "status", "random_seed")
    return {
        **{name: getattr(tournament, name) for name in ("slug", "name", "game", "preset")},
        "options": tournament.rules.options,
        "tables": tournament.tables.filter(in_use=True).count(),
        "url": tournament.get_absolute_url(),
        "stages": [
            {"name": str(stage), **{key: getattr(stage, key) for key in stage_fields}} for stage in progress.stages
        ],
        "next_step": progress.next_step.step,
        "champion": progress.champion.name if progress.champion else None,
    }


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
    return Status(201, described(tournament))


@router.get("/tournaments/{slug}", auth=None, response=TournamentOut)
def read_tournament(request: HttpRequest, slug: str) -> dict[str, Any]:
    return described(readable(request, slug))


@router.patch("/tournaments/{slug}", response=TournamentOut)
def change_tournament(request: HttpRequest, slug: str, body: TournamentChange) -> dict[str, Any]:
    tournament = owned(request, slug)
    changes = body.model_dump(exclude={"tables", "confirm"}, exclude_none=True)
    for name, value in changes.items():
        setattr(tournament, name, value)
    tournaments.save_settings(
        tournament, caller_name(request), tables=body.tables, fields=list(changes), confirmed=body.confirm
    )
    return described(tournament)


@router.post("/tournaments/{slug}/advance", response=TournamentOut)
def advance(request: HttpRequest, slug: str) -> dict[str, Any]:
    """Draws and publishes what comes next: the first stage, a Swiss round or the next stage."""
    tournament = owned(request, slug)
    draws.advance(tournament, caller_name(request))
    return described(tournament)


@router.post("/tournaments/{slug}/fill-tables")
def fill_tables(request: HttpRequest, slug: str) -> dict[str, int]:
    """Calls the next matches to the free tables, where that does not happen by itself."""
    return {"called": tables.fill_tables(owned(request, slug), caller_name(request))}


@router.get("/tournaments/{slug}/standings", auth=None, response=list[TableOut])
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    progress = shared_progress(readable(request, slug))
    language = get_language()
    listed = [
        {
            "stage": table.stage.number,
            "group": group if table.stage.format == Stage.Format.GROUPS else None,
            "rows": [_row(row, table.members[row.entrant], language) for row in rows],
        }
        for table in map(progress.standings, progress.published)
        for group, rows in table.tables.items()
    ]
    # Validating thousands of rows of our own would take longer than working them out.
    return HttpResponse(orjson.dumps(listed), content_type="application/json")


@router.get("/tournaments/{slug}/ranking", auth=None, response=list[PlaceOut])
def ranking(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    """Every pair across all stages, the champion first."""
    places = shared_progress(readable(request, slug)).ranking
    return [
        {"rank": place.rank, "number": place.member.number, "name": place.member.name, "stage": place.stage.number}
        for place in places
    ]


@router.get("/tournaments/{slug}/clubs", auth=None, response=list[ClubOut])
def clubs(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    rows = shared_progress(readable(request, slug)).clubs
    return [{"rank": row.rank, "club": row.club, **record_figures(row.record)} for row in rows]


@router.get("/advice", response=list[AdviceOut])
def advice(request: HttpRequest, evening: Query[Evening]) -> Any:
    """What each format would take. Its `stages` can be sent as they are."""
    return advise(evening.pairs, evening.tables, evening.match_minutes, evening.hours)


def _row(row: Row, member: Member, language: str | None) -> dict[str, Any]:
    """As `RowOut`, in one piece: merging `record_figures` into it would take a tenth of the whole call."""
    record = row.record
    return {
        "rank": row.rank,
        "number": member.number,
        "name": member.name,
        "club": member.club or None,
        "withdrawn": member.withdrawn,
        "played": record.played,
        "wins": record.wins,
        "losses": record.losses,
        "games_won": record.games_won,
        "games_lost": record.games_lost,
        "game_difference": record.game_difference,
        "points_for": record.points_for,
        "points_against": record.points_against,
        "point_difference": record.point_difference,
        "sweeps": record.sweeps,
        "buchholz": record.buchholz,
        "reason": row.reason and _reason_text(row.reason, language),
    }


@lru_cache(1024)
def _reason_text(reason: Reason, _language: str | None) -> str:
    """Few of them differ, and each takes two translations."""
    return reason_text(reason)
