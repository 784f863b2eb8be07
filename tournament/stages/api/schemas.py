"""Defines what the calls about stages and standings take and give."""

from typing import Any, Literal

from ninja import Field, Schema
from pydantic import create_model

from tournament.core.api.settings import given_settings, settings_in, settings_out, stored_settings
from tournament.core.api.types import Notices
from tournament.formats.registry import FORMATS, format_options
from tournament.formats.tiebreaks import Record
from tournament.models import Adjustment, Stage, Tournament
from tournament.stages.selectors.divisions import divisions_of
from tournament.stages.selectors.progress import Progress


def _with_format_options(schema: Any) -> Any:
    """Returns a schema that also has a field for each option of each format."""
    fields: dict[str, Any] = {
        name: (int, Field(option.default, ge=option.least, le=option.most, description=option.label))
        for name, option in format_options().items()
    }
    return create_model(schema.__name__, __base__=schema, **fields)


class StageIn(_with_format_options(settings_in(Stage))):  # type: ignore[misc]
    format: Literal[tuple(FORMATS)]  # type: ignore[valid-type]  # the only one that must be given

    def as_stage(self) -> Stage:
        return Stage(**given_settings(Stage, self), format_options=self.model_dump(include=set(format_options())))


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
    league_points: int = Field(..., description="0 in a stage that gives none")


def record_fields(record: Record) -> dict[str, int]:
    return {name: getattr(record, name) for name in RecordOut.model_fields}


class AdjustmentOut(Schema):
    id: int
    entrant: int
    figure: str
    amount: int
    reason: str


def adjustment_fields(adjustment: Adjustment, entrant_number: int) -> dict[str, Any]:
    decided = {name: getattr(adjustment, name) for name in ("id", "figure", "amount", "reason")}
    return {**decided, "entrant": entrant_number}


class StageOut(_with_format_options(settings_out(Stage))):  # type: ignore[misc]
    number: int
    status: str
    random_seed: int | None


class TournamentOut(settings_out(Tournament)):  # type: ignore[misc]
    """Describes a tournament. `options` holds every rule option, as it stands with the preset."""

    slug: str
    game: str
    series: str | None
    season: str
    tables: int
    url: str
    stages: list[StageOut]
    next_step: str
    champion: str | None
    notices: Notices = []


def tournament_fields(tournament: Tournament, *, for_owner: bool = True) -> dict[str, Any]:
    progress = Progress(tournament)
    return {
        **stored_settings(tournament, for_owner=for_owner),
        "slug": tournament.slug,
        "game": tournament.game,
        "series": tournament.series and tournament.series.slug,
        "season": tournament.season,
        "options": tournament.rules.options,
        "tables": tournament.tables.filter(in_use=True).count(),
        "url": tournament.get_absolute_url(),
        "stages": [_stage_fields(stage) for stage in progress.stages],
        "next_step": progress.next_step.step,
        "champion": progress.champion.name if progress.champion else None,
    }


def _stage_fields(stage: Stage) -> dict[str, Any]:
    state = {"number": stage.number, "status": stage.status, "random_seed": stage.random_seed}
    are_ranked = stage.ranked_groups or divisions_of(stage).are_ranked
    return {**stored_settings(stage), **stage.option_values, "name": str(stage), "ranked_groups": are_ranked, **state}
