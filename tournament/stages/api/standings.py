"""Offers the calls for the standings, the final ranking and the club table."""

from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from ninja import Field, Router, Schema

from tournament.accounts.api import readable
from tournament.formats.standings import TableRow
from tournament.stages.api.schemas import AdjustmentOut, RecordOut, adjustment_fields, record_fields
from tournament.stages.selectors.shared import shared_progress
from tournament.stages.selectors.standing_rows import Member
from tournament.stages.selectors.standings import StageStandings
from tournament.stages.words.standings import reason_text_in

router = Router(tags=["tournaments"])


class RowOut(RecordOut):
    rank: int
    number: int
    name: str
    club: str | None
    withdrawn: bool
    reason: str | None


class TableOut(Schema):
    stage: int
    group: int | str | None = Field(..., description="Its name where the groups are given, or else its number")
    group_number: int | None = Field(..., description="As matches and draws give it")
    rows: list[RowOut]
    adjustments: list[AdjustmentOut] = Field(..., description="The rows' figures include them")
    annulled: list[int] = Field(..., description="The numbers of the pairs whose matches count for nobody")


class PlaceOut(Schema):
    rank: int
    number: int
    name: str
    stage: int


class ClubOut(RecordOut):
    rank: int
    club: str


@router.get("/tournaments/{slug}/standings", auth=None, response=list[TableOut])
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    progress = shared_progress(readable(request, slug))
    language = get_language()
    listed = [
        {
            "stage": table.stage.number,
            **_about_group(table, group, rows),
            "rows": [_row(row, table.members[row.entrant], table.stage.tournament.game, language) for row in rows],
        }
        for table in map(progress.standings, progress.published)
        for group, rows in table.tables.items()
    ]
    # Validating thousands of rows of our own would take longer than working them out.
    return HttpResponse(orjson.dumps(listed), content_type="application/json")


@router.get("/tournaments/{slug}/ranking", auth=None, response=list[PlaceOut])
def ranking(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    """Ranks every pair across all stages, the champion first."""
    places = shared_progress(readable(request, slug)).ranking
    return [
        {"rank": place.rank, "number": place.member.number, "name": place.member.name, "stage": place.stage.number}
        for place in places
    ]


@router.get("/tournaments/{slug}/clubs", auth=None, response=list[ClubOut])
def clubs(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    rows = shared_progress(readable(request, slug)).clubs
    return [{"rank": row.rank, "club": row.club, **record_fields(row.record)} for row in rows]


def _about_group(table: StageStandings, group: int, rows: list[TableRow]) -> dict[str, Any]:
    members, number = table.members, group if table.stage.system.has_groups else None
    adjusted = ((each, members[each.entrant_id]) for each in table.adjustments)
    return {
        "group": members[rows[0].entrant].group_given or number,
        "group_number": number,
        "adjustments": [adjustment_fields(each, member.number) for each, member in adjusted if member.group == group],
        "annulled": sorted(members[pk].number for pk in table.annulled if members[pk].group == group),
    }


def _row(row: TableRow, member: Member, game: str, language: str | None) -> dict[str, Any]:
    """Returns the fields of a `RowOut`. They are written out, since a record's properties would slow the whole call."""
    record = row.record
    return {
        "rank": row.rank,
        "number": member.number,
        "name": member.name,
        "club": member.club or None,
        "withdrawn": member.withdrawn,
        "played": record.played,
        "wins": record.wins,
        "losses": record.played - record.wins + record.wins_added,
        "games_won": record.games_won,
        "games_lost": record.games_lost,
        "game_difference": record.games_won - record.games_lost,
        "points_for": record.points_for,
        "points_against": record.points_against,
        "point_difference": record.points_for - record.points_against,
        "sweeps": record.sweeps,
        "buchholz": record.buchholz,
        "league_points": record.league_points,
        "reason": row.reason and reason_text_in(row.reason, game, language),
    }
