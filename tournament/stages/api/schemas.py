"""What the calls about stages and standings take and give."""

from typing import Annotated, Any, Literal

from ninja import Field, Schema

from tournament.core.api import Count, Options, Strict, Tidied
from tournament.formats.tiebreaks import Record, Tiebreak
from tournament.models import Stage, Tournament
from tournament.rosters.roster import MAX_PAIRS
from tournament.stages.selectors.progress import Progress


class StageIn(Strict):
    format: Literal["knockout", "double_elimination", "groups", "swiss"]
    name: Annotated[str, Field(max_length=60), Tidied] = ""
    role: Literal["main", "repechaje", "consolation"] = "main"
    draw: Literal["seeded", "random", "mixed"] = "seeded"
    seeded: int = Field(0, ge=0, le=MAX_PAIRS, description="How many keep their seed in a mixed draw")
    third_place: bool = False
    second_final: bool = True
    groups: Count = 1
    legs: Literal[1, 2] = 1
    rounds: Count | None = Field(None, description="Of a Swiss stage; by default, enough to leave one unbeaten pair")
    advance: Count | None = Field(None, description="How many go on from each group")
    best_runners_up: int = Field(0, ge=0, le=MAX_PAIRS)
    tiebreaks: list[Tiebreak] = Field([], max_length=len(Tiebreak))
    opens_by_round: bool = False
    options: Options = {}
    final_options: Options = {}

    def as_stage(self) -> Stage:
        return Stage.from_settings(self.model_dump(mode="json", include=set(StageIn.model_fields)))


class RecordOut(Schema):
    played: int
    wins: int
    losses: int
    games_won: int
    games_lost: int
    game_difference: int
    points_for: int
    points_against: int
    point_difference: int
    sweeps: int
    buchholz: int


def record_figures(record: Record) -> dict[str, int]:
    return {name: getattr(record, name) for name in RecordOut.model_fields}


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


def tournament_fields(tournament: Tournament) -> dict[str, Any]:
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
