"""Previews a sheet of dates and results, and then stores it: in a stage, or as a new league."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from scoring.pasting import words
from scoring.pasting.selectors.leagues import LeagueOutline, outline_league, rules_that_fit
from scoring.pasting.selectors.results import SheetPlan, plan_sheet
from scoring.pasting.services.leagues import StagedLeague, staged_league
from scoring.pasting.services.results import store_sheet
from tournament.accounts.views.guards import actor, organizer, organizer_page
from tournament.core.errors import Problem
from tournament.core.services.lock import write_lock
from tournament.core.staleness import fingerprint
from tournament.core.views.actions import bound_data, doubted, numbers_in
from tournament.core.words.games import game_words
from tournament.entrants.views.sheets import MAX_NOTICES, MAX_TICKS, PostedSheet, posted_sheet
from tournament.entrants.words import notice_message
from tournament.fixtures.calendar_columns import CALENDAR
from tournament.fixtures.calendar_text import CalendarSheet, SheetAnswers, read_calendar
from tournament.fixtures.selectors.previews import Preview
from tournament.hall.services.judge_links import create_link
from tournament.models import Tournament
from tournament.qualifiers.views.notices import warn_of_qualifiers
from tournament.rosters.roster import RosterError
from tournament.setup.forms import NewTournamentForm
from tournament.setup.views import blank_tournament, doubt_on_creating
from tournament.stages.selectors.group_tables import group_tables
from tournament.stages.selectors.progress import Progress
from tournament.stages.views.moves import telling_of_moves
from tournament.stages.views.warnings import warn_of_differences

LINES_NAMED = 20


@organizer_page
@telling_of_moves
def paste(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Stores only what was previewed: an edit since, here or elsewhere, gives a new preview instead."""
    stage = get_object_or_404(tournament.stages, number=number)
    context: dict[str, Any] = {"tournament": tournament, "title": _("Paste a calendar or results"), "stage": stage}
    with _showing_errors(context):
        if request.method == "POST":
            posted = posted_sheet(request, context, words.MEANINGS, CALENDAR)
            sheet = _read(posted, replace(_answers(posted), legs=stage.legs), tournament.time_zone, context)
            ticked = numbers_in(posted.answers.getlist("correct"), digits=18)
            if _wants_storing(posted):
                try:
                    plan = store_sheet(stage, sheet.lines, actor(request), posted.answers.get("previewed", ""), ticked)
                except Problem as problem:
                    context["not_stored"] = problem.message
                else:
                    _say_stored(request, plan, sum(each.match_id in ticked for each in plan.corrections))
                    return redirect("stage_fixtures", tournament.slug, stage.number)
            context |= _preview(plan_sheet(stage, sheet.lines), ticked)
    return render(request, "scoring/pasting/paste.html", context)


@login_required
@never_cache
def new_league(request: HttpRequest) -> HttpResponse:
    game = GAMES.get(request.GET.get("game", ""))
    if game is None:
        return redirect("new_tournament")
    form = NewTournamentForm(bound_data(request), instance=blank_tournament(game, organizer(request)))
    context: dict[str, Any] = {"title": _("A league from its spreadsheet"), "form": form, "game": game.name}
    with _showing_errors(context):
        if request.method == "POST":
            posted = posted_sheet(request, context, words.MEANINGS, CALENDAR)
            if form.is_valid() and (response := _preview_or_create(request, form, posted, context)):
                return response
    return render(request, "scoring/pasting/new_league.html", context)


def _preview_or_create(
    request: HttpRequest, form: NewTournamentForm, posted: PostedSheet, context: dict[str, Any]
) -> HttpResponse | None:
    blank, answers, same = form.filled(), _answers(posted), posted.answers.getlist("same")
    outline = outline_league(_read(posted, answers, blank.time_zone, context).lines, answers.legs, same)
    usual: tuple[str, dict[str, str]] = blank.engine.default_preset, {}
    if (blank.preset, blank.options) == usual != (fitting := rules_that_fit(blank.engine, outline)):
        blank.preset, blank.options = fitting
        outline.remarks.append(words.rules_guessed(blank))
    stamp = fingerprint(
        outline.pairs, outline.legs, posted.text.splitlines(), answers, blank.preset, blank.options, blank.time_zone
    )
    is_storing = _wants_storing(posted) and posted.answers.get("previewed") == stamp
    if is_storing and (asking := doubted(request, form, lambda: doubt_on_creating(request, blank.name))):
        return asking
    if _wants_storing(posted) and not is_storing:
        context["not_stored"] = _("This is no longer what the preview showed, so nothing was saved. Check it again.")
    is_storing = is_storing and not form.errors  # the question may have been answered with Cancel
    with staged_league(blank, outline, organizer(request), tables=form.cleaned_data["tables"] or 0) as league:
        if not is_storing:
            with timezone.override(blank.zone):
                context |= _league_preview(league, outline, same) | {"previewed": stamp}
            return None
        with write_lock():
            tournament = league.staged.reveal(organizer(request))
            create_link(tournament, _("Judge"), [], actor(request))
    _say_stored(request, league.plan, 0)
    return redirect("desk", tournament.slug)


@contextmanager
def _showing_errors(context: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except RosterError as error:
        context["error"] = notice_message(error.notice)
    except Problem as problem:
        context["error"] = problem.message
    except Refusal as refusal:
        context["error"] = game_words(refusal.game).refusal_on_a_form(refusal)


def _wants_storing(posted: PostedSheet) -> bool:
    return "store" in posted.answers or "store_the_rest" in posted.answers


def _answers(posted: PostedSheet) -> SheetAnswers:
    given = posted.answers
    evening = {"morning": False, "evening": True}.get(given.get("hours", ""))
    legs = {"1": 1, "2": 2}.get(given.get("legs", ""))
    return SheetAnswers(posted.columns, posted.taken, evening, "month_first" in given, legs)


def _read(posted: PostedSheet, answers: SheetAnswers, time_zone: str, context: dict[str, Any]) -> CalendarSheet:
    sheet = read_calendar(posted.text, time_zone, answers)
    context |= posted.preview(sheet.table, sheet.table.notices) | {"sheet": sheet, "answers": answers}
    return sheet


def _notes(plan: SheetPlan) -> dict[str, Any]:
    calendar = plan.calendar
    return {"plan": plan, "refused": calendar.refused[:MAX_TICKS], "remarks": calendar.remarks[:MAX_NOTICES]}


def _preview(plan: SheetPlan, ticked: list[int]) -> dict[str, Any]:
    preview = Preview(plan.calendar, {each.match_id: each.text for each in plan.new})
    return _notes(plan) | {
        "preview": preview,
        "previewed": plan.fingerprint(),
        "can_be_stored": preview.has_changes or bool(plan.corrections),
        "corrections": [(each, each.match_id in ticked) for each in plan.corrections[:MAX_TICKS]],
    }


def _league_preview(league: StagedLeague, outline: LeagueOutline, same: list[str]) -> dict[str, Any]:
    plan, unmet = league.plan, {note.text for note in league.plan.unmet}
    tables = group_tables(Progress(league.staged.tournament).standings(plan.calendar.stage))
    return _notes(plan) | {
        "outline": outline,
        "terms": [each.text for each in outline.terms if each.text not in unmet][:MAX_NOTICES],
        "left_to_play": len(plan.calendar.fixtures) - len(plan.new),
        "generated": sum(not each.line for each in plan.calendar.fixtures),
        "lookalikes": [(name, other, name in same) for name, other in outline.lookalikes[:MAX_TICKS]],
        "has_league_points": bool(plan.calendar.stage.league_points),
        "tables": [(table.rows[0].member.group_name if table.number else "", table.rows) for table in tables],
        "preview": Preview(plan.calendar, {each.match_id: each.text for each in plan.new}, is_new=True),
    }


def _say_stored(request: HttpRequest, plan: SheetPlan, corrected: int) -> None:
    messages.success(request, _("The calendar is saved."))
    if count := len(plan.new) + corrected:
        message = ngettext("%(count)s result was entered.", "%(count)s results were entered.", count)
        messages.success(request, message % {"count": count})
        warn_of_differences(request, plan.calendar.stage.tournament)
        warn_of_qualifiers(request, plan.calendar.stage.tournament)
    if kept := len(plan.corrections) - corrected:
        messages.warning(
            request, _("Stored results that differ from the sheet, and were kept: %(count)s.") % {"count": kept}
        )
    if lines := [str(note.line) for note in plan.calendar.refused]:
        message = ngettext("Line %(lines)s was left out.", "Lines %(lines)s were left out.", len(lines))
        named = ", ".join(lines[:LINES_NAMED] + ["…"] * (len(lines) > LINES_NAMED))
        messages.warning(request, message % {"lines": named})
