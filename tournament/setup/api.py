"""Makes, reads and changes a tournament through the API."""

from datetime import datetime
from typing import Annotated, Any

from django.contrib.auth.models import User
from django.http import HttpRequest
from ninja import Field, Router, Schema

from rules_engine.games import game_named
from tournament.accounts.api import caller, caller_name, calls_as_owner, owned, readable
from tournament.accounts.selectors import lists_at_once, slug_for
from tournament.core.api.settings import given_settings, settings_in
from tournament.core.api.types import Confirming, NewSlug, Number, Tidied
from tournament.core.services.lock import write_lock
from tournament.core.words.venues import venue_notices
from tournament.entrants.api import EntrantIn
from tournament.models import Tournament
from tournament.models.tournament import DATETIME_SETTINGS
from tournament.rosters.roster import MAX_PAIRS
from tournament.series.api import series_named
from tournament.series.services.series import place_in_series
from tournament.setup.services import tournaments
from tournament.stages.api.schemas import StageIn, TournamentOut, tournament_fields
from tournament.stages.services.stages import MAX_STAGES

router = Router(tags=["tournaments"])


class InASeries(Schema):
    series: Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]{0,60}$")] | None = Field(
        None, description="Its slug. Null leaves it"
    )
    season: Annotated[str, Field(max_length=30), Tidied] | None = Field(
        None, description="By default, the year in its name or else this one"
    )


class NewTournament(settings_in(Tournament, takes_null=True), InASeries):  # type: ignore[misc]
    slug: NewSlug
    name: Annotated[str, Field(min_length=1, max_length=120), Tidied]
    game: str
    preset: str | None = None
    tables: Number | None = None
    entrants: list[EntrantIn] = Field([], max_length=MAX_PAIRS)
    allow_namesakes: bool = Field(False, description="Take pairs that have the same name")
    stages: list[StageIn] = Field([], max_length=MAX_STAGES)


class TournamentChange(settings_in(Tournament, takes_null=True), Confirming, InASeries):  # type: ignore[misc]
    """Changes a tournament. What is left out stays as it is."""

    tables: Number | None = None


def tournament_asked(body: NewTournament, user: User) -> Tournament:
    """Returns the unsaved tournament of `POST /tournaments`. That call is in `scoring`, since it can take results."""
    blank = Tournament(slug=slug_for(user, body.slug), game=body.game, time_zone=game_named(body.game).time_zone)
    blank.is_listed = lists_at_once(user)
    return _with(blank, given_settings(Tournament, body))


def create_from_entrants(request: HttpRequest, body: NewTournament) -> dict[str, Any]:
    sifted = [entrant.sifted() for entrant in body.entrants]
    with write_lock():
        tournament = tournaments.create_tournament(
            tournament_asked(body, caller(request)),
            caller(request),
            tables=body.tables or 0,
            pairs=[pair for pair, _notices in sifted],
            stages=[stage.as_stage() for stage in body.stages],
            allow_namesakes=body.allow_namesakes,
        )
        place_as_asked(request, tournament, body)
    notices = [*venue_notices(body.venue), *(notice for _pair, notices in sifted for notice in notices)]
    return tournament_fields(tournament) | {"notices": notices}


@router.get("/tournaments/{slug}", auth=None, response=TournamentOut)
def read_tournament(request: HttpRequest, slug: str) -> dict[str, Any]:
    tournament = readable(request, slug)
    return tournament_fields(tournament, for_owner=calls_as_owner(request, tournament))


@router.patch("/tournaments/{slug}", response=TournamentOut)
def change_tournament(request: HttpRequest, slug: str, body: TournamentChange) -> dict[str, Any]:
    tournament = owned(request, slug)
    changes = given_settings(Tournament, body)
    _with(tournament, changes)
    with write_lock():
        if not body.model_fields_set or body.model_fields_set - InASeries.model_fields.keys():  # it may be archived
            actor, fields = caller_name(request), list(changes)
            tournaments.save_settings(tournament, actor, tables=body.tables, fields=fields, confirmed=body.confirmed)
        notices = place_as_asked(request, tournament, body)
    return tournament_fields(tournament) | {"notices": [*venue_notices(body.venue), *notices]}


def _with(tournament: Tournament, settings: dict[str, Any]) -> Tournament:
    """Puts settings on a tournament.

    A day with no hour begins at midnight in its time zone, and sign-up closes when such a day ends.
    """
    for name, value in settings.items():
        setattr(tournament, name, value)
    for name in filter(settings.get, DATETIME_SETTINGS):
        instant = datetime.fromisoformat(settings[name])
        if instant.tzinfo is None:
            instant = instant.replace(tzinfo=tournament.zone)
            instant = instant.replace(hour=23, minute=59) if name == "signup_closes_at" else instant
        setattr(tournament, name, instant)
    return tournament


def place_as_asked(request: HttpRequest, tournament: Tournament, body: InASeries) -> list[str]:
    if not body.model_fields_set & InASeries.model_fields.keys():
        return []
    series = tournament.series
    if "series" in body.model_fields_set and not (series and series.slug == body.series):
        series = series_named(body.series, caller(request))
    return place_in_series(tournament, series, body.season or "", caller(request))
