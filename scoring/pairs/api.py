"""Gives through the API pairs' private links, and the secretary's week."""

from dataclasses import fields
from typing import Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from pydantic import AwareDatetime

from scoring.pairs.selectors.fixtures import ReportedMatch
from scoring.pairs.selectors.links import links_by_pair
from scoring.pairs.selectors.week import Week, week_of
from scoring.pairs.services import links, results
from scoring.sheets.api import ConfirmIn, MatchOut, match_reply, owned_match
from tournament.accounts.api import caller_name, owned
from tournament.core.addresses import shared_origin
from tournament.core.api.types import NumberPair
from tournament.matches.selectors.status import Status
from tournament.models import Entrant, Tournament

router = Router(tags=["leagues"])


class PairLinkOut(Schema):
    entrant: int
    name: str
    link: str | None = Field(..., description="Null while it is revoked, or `players_keep_score` is off")


class FixtureOut(Schema):
    id: int
    a: str | None
    b: str | None
    status: Status
    games: NumberPair
    starts_at: AwareDatetime | None
    venue: str
    yet_to_answer: list[Literal["A", "B"]]
    dispute: str
    proposed_date: AwareDatetime | None


class WeekOut(Schema):
    disputed: list[FixtureOut]
    awaiting: list[FixtureOut]
    stalled: list[FixtureOut]
    overdue: list[FixtureOut]
    coming: list[FixtureOut]
    played: list[FixtureOut]


@router.get("/tournaments/{slug}/pair-links", response=list[PairLinkOut])
def pair_links(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    return _links(request, owned(request, slug))


@router.post("/tournaments/{slug}/pair-links/{number}/{action}", response=list[PairLinkOut])
def change_pair_link(
    request: HttpRequest, slug: str, number: int, action: Literal["renew", "revoke"]
) -> list[dict[str, Any]]:
    tournament = owned(request, slug)
    entrant = get_object_or_404(tournament.entrants, number=number, status=Entrant.Status.ENTERED)
    links.revoke_link(entrant, caller_name(request), renew=action == "renew")
    return _links(request, tournament)


@router.get("/tournaments/{slug}/week", response=WeekOut)
def week(request: HttpRequest, slug: str) -> dict[str, Any]:
    found = week_of(owned(request, slug))
    return {each.name: [_fixture(fixture) for fixture in getattr(found, each.name)] for each in fields(Week)}


@router.post("/matches/{match_id}/discard", response=MatchOut)
def discard(request: HttpRequest, match_id: int, body: ConfirmIn) -> dict[str, Any]:
    """Undoes a result that does not count yet, or the play of a match that is stalled."""
    match = owned_match(request, match_id)
    with body.checked(match):
        results.discard(match, body.position, caller_name(request))
    return match_reply(match)


def _links(request: HttpRequest, tournament: Tournament) -> list[dict[str, Any]]:
    links.make_missing_links(tournament)
    origin = shared_origin(request)
    addresses = {entrant: origin + link.get_absolute_url() for entrant, link in links_by_pair(tournament).items()}
    entered = tournament.entrants.filter(status=Entrant.Status.ENTERED).order_by("number")
    return [{"entrant": each.number, "name": each.name, "link": addresses.get(each.pk)} for each in entered]


def _fixture(fixture: ReportedMatch) -> dict[str, Any]:
    summary, proposal = fixture.summary, fixture.open_proposal
    return {
        **{name: getattr(summary, name) for name in ("id", "status", "games", "starts_at", "venue")},
        **{"a": summary.a.name, "b": summary.b.name, "dispute": fixture.dispute},
        "yet_to_answer": [seat.side for seat in fixture.yet_to_answer],
        "proposed_date": proposal.starts_at if proposal else None,
    }
