"""What several calls take and give."""

from typing import Annotated, Literal

from ninja import Field, Schema
from pydantic import AfterValidator, BeforeValidator, ConfigDict

from tournament.formats.tiebreaks import Record, Tiebreak
from tournament.models import Stage
from tournament.rosters.names import LONGEST_NAME, clean, fits_a_pair
from tournament.rosters.roster import MAX_NAME, MAX_PAIRS, Pair


def _fitting_a_pair(name: str) -> str:
    if not fits_a_pair(name):
        raise ValueError(f"At most {MAX_NAME} characters, or that many for each player that it names")
    return name


Tidied = BeforeValidator(lambda text: clean(text) if isinstance(text, str) else text)
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), Tidied]
PairName = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), Tidied, AfterValidator(_fitting_a_pair)]
Detail = Annotated[str, Field(max_length=MAX_NAME), Tidied]
Count = Annotated[int, Field(ge=1, le=MAX_PAIRS)]
Figures = Annotated[list[int], Field(min_length=2, max_length=2)]  # a tuple's schema would lack `items`
Options = dict[str, bool | int | str]


class Strict(Schema):
    """A misspelt key is refused rather than left out silently."""

    model_config = ConfigDict(extra="forbid")


class EntrantIn(Strict):
    name: PairName
    players: list[Name] = Field([], max_length=8)
    substitutes: list[Name] = Field([], max_length=8)
    club: Detail | None = None
    phone: Detail = ""
    document: Detail = ""

    def as_pair(self) -> Pair:
        players, substitutes = tuple(self.players), tuple(self.substitutes)
        return Pair(self.name, players, self.club or "", substitutes, phone=self.phone, document=self.document)


class Confirming(Schema):
    confirm: bool = Field(False, description="Go ahead with the changes that an `outcome_changes` error listed")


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
