"""Offers the calls about stages and their draws. Pairs are named by their numbers."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema

from tournament.accounts.api import Voiding, caller_name, owned, owned_entrant
from tournament.core.api.types import Confirming, Notices, Number, Strict, Tidied
from tournament.matches.selectors.matches import match_summaries
from tournament.models import Stage
from tournament.stages.api.schemas import StageIn, TournamentOut, tournament_fields
from tournament.stages.selectors.differences import Difference, Kind, Remedy, differences_in, stamp_of
from tournament.stages.selectors.progress import Progress
from tournament.stages.services import drafts, draw_edits, draws, rounds, stages, ties
from tournament.stages.words.differences import difference_text

router = Router(tags=["stages"])
STAGE = "/tournaments/{slug}/stages/{number}"


class StageChange(StageIn, Confirming):
    pass


class DrawIn(Strict):
    entrants: list[Number] | None = Field(None, description="Who takes part, out of `candidates`; by default all")
    random_seed: int | None = Field(None, ge=0, lt=drafts.RANDOM_SEEDS, description="To repeat a draw")


class PairIn(Strict):
    entrant: Number


class LatePairIn(PairIn):
    group: Number | None = None
    rival: Number | None = Field(None, description="In a bracket, the resting pair that it is to meet")


class SwapIn(Strict):
    entrants: list[Number] = Field(..., min_length=2, max_length=2)


class TieIn(Strict):
    method: Literal["playoff", "lots", "decision"]
    entrants: list[Number] = Field(..., description="The tied pairs; for a decision, best first")
    reason: Annotated[str, Field(max_length=300), Tidied] = ""


class DifferenceOut(Schema):
    """Describes where a draw and the results differ. Pairs are given by their numbers."""

    stage: int
    kind: Kind
    message: str
    remedies: list[Remedy]
    leaving: list[int]
    joining: list[int]
    pairs: list[int]


class DrawOut(Schema):
    status: str
    random_seed: int | None
    candidates: list[int]
    seeds: list[dict[str, Any]]
    draft: list[dict[str, Any]]
    rounds: list[dict[str, Any]]
    ties: list[dict[str, Any]]
    qualifiers_differ: bool
    differences: list[DifferenceOut]
    stamp: str = Field(..., description="Send it as `?seen=` to have a call refused if the stage has changed since")
    notices: Notices = []


def owned_stage(request: HttpRequest, slug: str, number: int) -> Stage:
    return get_object_or_404(owned(request, slug).stages, number=number)


def draw_of(stage: Stage) -> dict[str, Any]:
    stage = get_object_or_404(stage.tournament.stages, pk=stage.pk)  # a play-off may just have been called off
    progress = Progress(stage.tournament)
    numbers = dict(stage.tournament.entrants.values_list("pk", "number"))
    can_be_drawn, found = progress.can_be_drawn(stage), list(differences_in(progress, stage))
    draft = match_summaries(stage.matches.filter(is_draft=True).order_by("number"), [stage])
    return {
        "status": stage.status,
        "random_seed": stage.random_seed,
        "candidates": [numbers[each.entrant] for each in progress.proposal(stage)] if can_be_drawn else [],
        "seeds": [
            {"seed": member.seed, "group": member.group, "number": member.number, "name": member.name}
            | {"group_name": member.group_given or None}
            for member in progress.standings(stage).members.values()
        ],
        "draft": [
            {"round": summary.round, "group": summary.group, "a": summary.a.name, "b": summary.b.name}
            for summary in draft
        ],
        "rounds": list(stage.rounds.values("number", "is_open", "starts_at", "has_hour", "venue")),
        "ties": [
            {"entrants": [numbers[pk] for pk in tie.entrants], "places": tie.places} for tie in progress.ties(stage)
        ],
        "qualifiers_differ": any(each.kind in (Kind.TIE, Kind.QUALIFIERS, Kind.PLACES) for each in found),
        "differences": [difference_fields(each) for each in found],
        "stamp": stamp_of(progress, stage),
    }


def difference_fields(difference: Difference) -> dict[str, Any]:
    pairs = {key: [each.number for each in getattr(difference, key)] for key in ("leaving", "joining", "pairs")}
    about = {"stage": difference.stage.number, "kind": difference.kind, "remedies": difference.remedies}
    return {**about, "message": difference_text(difference), **pairs}


@router.post("/tournaments/{slug}/stages", response=TournamentOut)
def add_stage(request: HttpRequest, slug: str, body: StageIn) -> dict[str, Any]:
    tournament = owned(request, slug)
    stages.save_stage(tournament, body.as_stage(), caller_name(request))
    return tournament_fields(tournament)


@router.put(STAGE, response=TournamentOut)
def replace_stage(request: HttpRequest, slug: str, number: int, body: StageChange) -> dict[str, Any]:
    """Replaces a stage's settings. What shaped the matches cannot change once the stage is drawn."""
    stored, stage = owned_stage(request, slug, number), body.as_stage()
    stage.pk, stage.number = stored.pk, stored.number
    stages.save_stage(stored.tournament, stage, caller_name(request), confirmed=body.confirmed)
    return tournament_fields(stored.tournament)


@router.delete(STAGE, response=TournamentOut)
def remove_stage(request: HttpRequest, slug: str, number: int) -> dict[str, Any]:
    stage = owned_stage(request, slug, number)
    stages.remove_stage(stage, caller_name(request))
    return tournament_fields(stage.tournament)


@router.get(STAGE, response=DrawOut)
def read_draw(request: HttpRequest, slug: str, number: int) -> dict[str, Any]:
    return draw_of(owned_stage(request, slug, number))


@router.post(f"{STAGE}/draw", response=DrawOut)
def draw(request: HttpRequest, slug: str, number: int, body: DrawIn) -> dict[str, Any]:
    """Makes a draft of the stage, or of a Swiss stage's next round."""
    stage = owned_stage(request, slug, number)
    if stage.is_published and stage.system.pairs_by_round:
        rounds.draft_next_round(stage, caller_name(request))
    else:
        drafts.draft(stage, caller_name(request), body.entrants, body.random_seed)
    return draw_of(stage)


@router.post(f"{STAGE}/publish", response=DrawOut)
def publish(request: HttpRequest, slug: str, number: int, seen: str = "") -> dict[str, Any]:
    stage = owned_stage(request, slug, number)
    with draws.as_seen(stage, seen):
        draws.publish(stage, caller_name(request))
    return draw_of(stage)


@router.post(f"{STAGE}/take-back", response=TournamentOut)
def take_back(request: HttpRequest, slug: str, number: int, body: Voiding, seen: str = "") -> dict[str, Any]:
    """Undoes the stage's draw, or a Swiss stage's last round."""
    stage = owned_stage(request, slug, number)
    with draws.as_seen(stage, seen):
        draws.take_back(stage, caller_name(request), body.consent(request))
    return tournament_fields(stage.tournament)


@router.post(f"{STAGE}/swap", response=DrawOut)
def swap(request: HttpRequest, slug: str, number: int, body: SwapIn) -> dict[str, Any]:
    stage = owned_stage(request, slug, number)
    one, other = (owned_entrant(request, slug, each) for each in body.entrants)
    draw_edits.swap(stage, one, other, caller_name(request))
    return draw_of(stage)


@router.post(f"{STAGE}/bye", response=DrawOut)
def give_bye(request: HttpRequest, slug: str, number: int, body: PairIn) -> dict[str, Any]:
    stage = owned_stage(request, slug, number)
    draw_edits.give_bye(stage, owned_entrant(request, slug, body.entrant), caller_name(request))
    return draw_of(stage)


@router.post(f"{STAGE}/late-pair", response=DrawOut)
def admit_late_pair(request: HttpRequest, slug: str, number: int, body: LatePairIn) -> dict[str, Any]:
    """Puts a late pair in a drawn stage. It takes a bye's place, joins a group or joins the next Swiss round."""
    stage = owned_stage(request, slug, number)
    entrant = owned_entrant(request, slug, body.entrant)
    draw_edits.admit_late_pair(stage, entrant, caller_name(request), body.group, body.rival)
    return draw_of(stage)


@router.post(f"{STAGE}/earlier", response=TournamentOut)
def move_earlier(request: HttpRequest, slug: str, number: int) -> dict[str, Any]:
    stage = owned_stage(request, slug, number)
    stages.move_earlier(stage, caller_name(request))
    return tournament_fields(stage.tournament)


@router.post(f"{STAGE}/ties", response=DrawOut)
def settle_tie(request: HttpRequest, slug: str, number: int, body: TieIn) -> dict[str, Any]:
    stage = owned_stage(request, slug, number)
    ties.settle(stage, body.method, body.entrants, body.reason, caller_name(request))
    return draw_of(stage)
