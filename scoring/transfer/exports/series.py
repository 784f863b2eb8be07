"""Defines what a series' export holds beside its tournaments: its settings, and what was decided of who is who."""

from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, ValidationError, model_validator

from rules_engine.games import GAMES
from scoring.transfer.exports.errors import bad_value, newer
from scoring.transfer.exports.layout import MANIFEST
from scoring.transfer.exports.values import STORABLE
from tournament.rosters.names import MAX_PAIR_NAME
from tournament.series.services.series import MAX_PLACES, MAX_POINTS

VERSION = 2
MAX_TOURNAMENTS = 2000


Text = Annotated[str, Field(min_length=1, max_length=4 * MAX_PAIR_NAME, pattern=STORABLE)]


def _known_game(name: str) -> str:
    if name and name not in GAMES:
        raise ValueError(name)
    return name


class _Exact(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class ExportedClub(_Exact):
    key: Text
    name: Annotated[Text, Field(max_length=MAX_PAIR_NAME)]
    merged_into: int | None  # a place in its own list, from 0
    unlike: list[Text]
    chosen_name: Annotated[str, Field(max_length=MAX_PAIR_NAME, pattern=STORABLE)] = ""  # since version 2


class ExportedSplit(_Exact):
    tournament: int  # a place in the list, from 0
    entrant: int  # its number
    key: Text


class ExportedPlayer(ExportedClub):
    is_namesake: bool
    is_hidden: bool
    is_erased: bool
    splits: list[ExportedSplit]


class SeriesManifest(_Exact):
    format: Literal["tanteo-series"]
    version: Literal[1, 2]
    slug: Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]{1,60}$")]
    name: Annotated[Text, Field(max_length=120)]
    points: Annotated[list[Annotated[int, Field(ge=0, le=MAX_POINTS)]], Field(max_length=MAX_PLACES)]
    best_of: Annotated[int, Field(ge=1, le=1000)] | None
    created_at: AwareDatetime
    game: Annotated[str, AfterValidator(_known_game)] = ""  # since version 2
    tournaments: Annotated[list[Text], Field(max_length=MAX_TOURNAMENTS)]  # the names of their files
    players: list[ExportedPlayer]
    clubs: list[ExportedClub]

    @model_validator(mode="after")
    def _check_references(self) -> "SeriesManifest":
        for rows in (self.players, self.clubs):
            _check_merges([row.merged_into for row in rows])
            keys = [row.key for row in rows if not getattr(row, "is_namesake", False)]
            if len(set(keys)) < len(keys):
                raise ValueError("key")
        if not all(0 <= split.tournament < len(self.tournaments) for row in self.players for split in row.splits):
            raise ValueError("splits")
        if len(set(self.tournaments)) < len(self.tournaments):
            raise ValueError("tournaments")
        return self


def read_manifest(text: bytes) -> SeriesManifest:
    try:
        return SeriesManifest.model_validate_json(text)
    except ValidationError as refusal:
        errors = refusal.errors()
        if any(
            each["loc"] == ("version",) and type(each["input"]) is int and each["input"] > VERSION for each in errors
        ):
            raise newer() from refusal
        raise bad_value(".".join([MANIFEST, *map(str, errors[0]["loc"])])[:80], errors[0]["input"]) from refusal


def _check_merges(targets: list[int | None]) -> None:
    """Checks that each chain of merges ends, and stays within the list."""
    ending: set[int] = set()
    for first in range(len(targets)):
        place: int | None = first
        seen: set[int] = set()
        while place is not None and place not in ending:
            if place in seen or not 0 <= place < len(targets):
                raise ValueError("merged_into")
            seen.add(place)
            place = targets[place]
        ending |= seen
