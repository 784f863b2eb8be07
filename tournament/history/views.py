"""Serves the pages that take a series' past editions, and change one's places."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.accounts.views.guards import actor, organizer, organizer_page, series_owners_page
from tournament.core.errors import Problem
from tournament.core.views.actions import bound_data, numbers_in, submitted
from tournament.core.views.locking import under_lock
from tournament.entrants.views.sheets import posted_sheet
from tournament.entrants.words import notice_message
from tournament.history import words
from tournament.history.forms import HistoryForm, NewSeriesForm, PlacesForm
from tournament.history.selectors import PlannedEdition, final_table, match_players, plan_history
from tournament.history.services import set_places, store_history
from tournament.models import Series, Tournament
from tournament.rosters.history import HISTORY, History, read_history
from tournament.rosters.roster import RosterError
from tournament.series.services.counting import count_of
from tournament.series.services.series import start_series

MAX_DOUBTS = 200


@login_required
@never_cache
def new_series(request: HttpRequest) -> HttpResponse:
    form, user = NewSeriesForm(bound_data(request)), organizer(request)
    if form.is_valid():
        name, game = form.cleaned_data["name"], form.cleaned_data["game"]
        series = user.series.filter(name__iexact=name, game=game).first() or start_series(name, user, game)
        return redirect("add_history", series.slug)
    context = {
        "form": form,
        "title": _("Past champions"),
        "lead": _("Start a roll of honour from a list of past champions. Future tournaments can join it."),
        "submit": _("Continue"),
        "back": reverse("home"),
    }
    return render(request, "form_page.html", context)


@series_owners_page
def add_history(request: HttpRequest, series: Series) -> HttpResponse:
    form = HistoryForm(bound_data(request), series)
    context: dict[str, Any] = {"series": series, "title": _("Add past editions"), "form": form}
    try:
        posted = posted_sheet(request, context, words.meanings(series.present_game()), HISTORY)
        if form.is_valid():
            history = read_history(
                posted.text,
                columns=posted.columns,
                season=form.cleaned_data["season"],
                taken=posted.taken,
                nicknames=form.cleaned_data["nicknames"],
            )
            context |= posted.preview(history.sheet, history.notices) | _preview(series, history, posted.answers)
            if "store" in posted.answers:
                series.game = form.cleaned_data.get("game", series.game)
                stored = _store(request, series, history)
                messages.success(request, words.stored_text(len(stored)))
                return redirect(series)
    except RosterError as error:
        context["error"] = notice_message(error.notice)
    except Problem as problem:
        context["error"] = problem.message
    return render(request, "tournament/history/add.html", context)


def _preview(series: Series, history: History, answers: QueryDict) -> dict[str, Any]:
    plan, players = (
        plan_history(series, history.editions),
        match_players(history.editions, count_of(series, private_too=True)),
    )
    known, chosen = {each.name for each in players if each.is_known}, _same_as(answers)
    ticked = numbers_in(answers.getlist("tick")) if answers.get("previewed") == plan.stamp else []
    return {
        "plan": plan,
        "editions": [(each, words.status_text(each), each.edition.line in ticked) for each in plan.editions],
        "known": known,
        "doubts": [(each, chosen.get(each.name, "")) for each in players if each.suggestions][:MAX_DOUBTS],
    }


def _store(request: HttpRequest, series: Series, history: History) -> list[PlannedEdition]:
    answers = request.POST
    offered = {
        each.name: each.suggestions for each in match_players(history.editions, count_of(series, private_too=True))
    }
    return store_history(
        series,
        history.editions,
        organizer(request),
        ticked=numbers_in(answers.getlist("tick")),
        seen=answers.get("previewed", ""),
        same_as={name: other for name, other in _same_as(answers).items() if other in offered.get(name, ())},
    )


def _same_as(answers: QueryDict) -> dict[str, str]:
    return dict(zip(answers.getlist("player"), answers.getlist("same_as"), strict=False))


@organizer_page
@under_lock
def final_places(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.is_historical:
        return redirect("desk", tournament.slug)
    form = PlacesForm(bound_data(request), final_table(tournament))
    if submitted(form, lambda: set_places(tournament, form.places, actor(request))):
        messages.success(request, _("Saved."))
        return redirect("final_places", tournament.slug)
    context = {"tournament": tournament, "title": _("Final places"), "form": form}
    return render(request, "tournament/history/places.html", context)
