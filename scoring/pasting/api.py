"""Offers the calls that can take a sheet: a stage's calendar and results, and a new tournament."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status

from scoring.pasting import words
from scoring.pasting.selectors.leagues import outline_league, rules_that_fit
from scoring.pasting.selectors.results import PlannedResult, SheetPlan, plan_sheet
from scoring.pasting.services.leagues import staged_league
from scoring.pasting.services.results import refuse_faults, store_sheet
from tournament.accounts.api import caller, caller_name
from tournament.core.api.types import Strict
from tournament.core.errors import Problem
from tournament.core.services.lock import write_lock
from tournament.core.words.venues import venue_notices
from tournament.entrants.words import notice_message
from tournament.fixtures.api import Previewed, PreviewOut, preview_of
from tournament.fixtures.calendar_text import CalendarSheet, SheetAnswers, read_calendar
from tournament.fixtures.date_text import at_line
from tournament.models import Stage
from tournament.rosters.roster import MAX_COLUMNS, RosterError
from tournament.setup import api as setup
from tournament.stages.api.schemas import TournamentOut, tournament_fields
from tournament.stages.api.stages import STAGE, DrawOut, draw_of, owned_stage

router = Router()

Meaning = Annotated[str, Field(pattern=f"^({'|'.join(words.MEANINGS)})$")]


class SheetOptions(Strict):
    """Says how to read a sheet, where it can be read in two ways."""

    columns: list[Meaning] = Field([], max_length=MAX_COLUMNS, description="Each column's meaning, in order")
    take: list[int] = Field([], description="Lines to read though they are struck out")
    evening: bool | None = Field(None, description="Whether a bare 9:30 is at night. Without it, it is refused")
    month_first: bool = False

    def answers(self, legs: int | None) -> SheetAnswers:
        return SheetAnswers(self.columns, self.take, self.evening, self.month_first, legs)


class CalendarIn(Previewed, SheetOptions):
    text: str
    correct: list[int] = Field([], description="The ids of the matches whose stored result the sheet's replaces")


class LeagueOptions(SheetOptions):
    legs: Literal[1, 2] | None = Field(None, description="By default, 2 if any two pairs meet twice")
    same: list[str] = Field([], description="Names that a notice took for another pair's, and that are so")


class TournamentIn(setup.NewTournament):
    results: str | None = Field(None, description="A league's sheet, in place of `entrants` and `stages`")
    sheet: LeagueOptions = Field(default_factory=LeagueOptions.model_construct, description="How to read `results`")


class SheetResultOut(Schema):
    id: int = Field(..., description="The match's")
    line: int
    games: list[int]


class SheetPreviewOut(PreviewOut):
    results: list[SheetResultOut] = Field(..., description="Those that are new")
    corrections: list[SheetResultOut] = Field(..., description="Those that differ from what is stored")


@router.post("/tournaments", response={201: TournamentOut}, tags=["tournaments"])
def create_tournament(request: HttpRequest, body: TournamentIn) -> Status[dict[str, Any]]:
    """Makes a tournament, with its entrants in seed order. Nothing is drawn until `advance`.

    With `results`, it makes the league of that sheet instead, published, with its pairs, fixtures and results.
    """
    if body.results is None:
        return Status(201, setup.create_from_entrants(request, body))
    if body.entrants or body.stages:
        raise Problem("invalid", _("Give either a sheet of results, or the entrants and the stages."))
    blank, notices = setup.tournament_asked(body, caller(request)), venue_notices(body.venue)
    with _refusing_as_calendar():
        sheet = read_calendar(body.results, blank.time_zone, body.sheet.answers(body.sheet.legs))
        outline = outline_league(sheet.lines, body.sheet.legs, body.sheet.same)
    if not (body.preset or blank.options):
        blank.preset, blank.options = rules_that_fit(blank.engine, outline)
        notices += [words.rules_guessed(blank)] * ((blank.preset, blank.options) != (blank.engine.default_preset, {}))
    with staged_league(blank, outline, caller(request), tables=body.tables or 0) as league:
        refuse_faults(league.plan)
        with write_lock():
            tournament = league.staged.reveal(caller(request))
            setup.place_as_asked(request, tournament, body)
    notices += [words.lookalike(*names) for names in outline.lookalikes if names[0] not in body.sheet.same]
    notices += [*outline.remarks, *_notices(sheet), *(_remark(*note) for note in league.plan.calendar.remarks)]
    tournament.refresh_from_db()
    return Status(201, tournament_fields(tournament) | {"notices": notices})


@router.post(f"{STAGE}/calendar", response=DrawOut, tags=["stages"])
def paste_calendar(request: HttpRequest, slug: str, number: int, body: CalendarIn) -> dict[str, Any]:
    """Stores a pasted calendar, and its results.

    Each line has a round, a date, a venue and, for one match, its home pair, its away pair and any result, parted by
    semicolons. A line that cannot be honoured refuses the whole text, unless `previewed` is given: then it is left out.
    """
    stage = owned_stage(request, slug, number)
    sheet = _read(stage, body)
    plan = store_sheet(stage, sheet.lines, caller_name(request), body.previewed, body.correct)
    kept = _("It differs from the stored result, which was kept.")
    notices = [
        *venue_notices(*(line.typed_venue for line in sheet.lines)),
        *_notices(sheet),
        *(at_line(line.line, line.remark) for line in sheet.lines if line.remark),
        *(_remark(*note) for note in plan.unmet),
        *(at_line(each.line, kept) for each in plan.corrections if each.match_id not in body.correct),
    ]
    return draw_of(stage) | {"notices": notices}


@router.post(f"{STAGE}/calendar/preview", response=SheetPreviewOut, tags=["stages"])
def preview_calendar(request: HttpRequest, slug: str, number: int, body: CalendarIn) -> dict[str, Any]:
    """Shows what a pasted calendar would do. It stores nothing."""
    stage = owned_stage(request, slug, number)
    sheet = _read(stage, body)
    return _preview(plan_sheet(stage, sheet.lines), sheet)


def _preview(plan: SheetPlan, sheet: CalendarSheet) -> dict[str, Any]:
    def shown(result: PlannedResult) -> dict[str, object]:
        return {"id": result.match_id, "line": result.line, "games": result.state.games}

    preview = preview_of(plan.calendar)
    preview["remarks"] += [{"line": each.line, "message": notice_message(each)} for each in sheet.table.notices]
    results = {"results": [*map(shown, plan.new)], "corrections": [*map(shown, plan.corrections)]}
    return preview | results | {"previewed": plan.fingerprint()}


def _read(stage: Stage, body: CalendarIn) -> CalendarSheet:
    with _refusing_as_calendar():
        return read_calendar(body.text, stage.tournament.time_zone, body.answers(stage.legs))


def _notices(sheet: CalendarSheet) -> list[str]:
    return [notice_message(each) for each in sheet.table.notices]


def _remark(line: int | None, _text: str, message: str) -> str:
    return at_line(line, message) if line else message


@contextmanager
def _refusing_as_calendar() -> Iterator[None]:
    try:
        yield
    except RosterError as error:
        raise Problem("bad_calendar", notice_message(error.notice)) from error
