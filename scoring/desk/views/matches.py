"""Serves the organizer's list of matches, where paper results are typed, and one match's page."""

import re
from collections.abc import Callable
from itertools import chain, repeat
from typing import Any

from django.contrib import messages
from django.db.models import Min, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from rules_engine.examples import example_games, example_result
from rules_engine.options import Rules
from scoring.desk.forms import PostponeForm
from scoring.desk.views.results import answer_tap, enter_posted, way_back
from scoring.models import Sheet
from scoring.sheets.selectors.pads import pad_of
from scoring.sheets.selectors.sheets import SheetReading, current_sheets, read_match, rules_of, seating_of
from scoring.sheets.services import log
from scoring.sheets.services.paper_results import (
    can_be_typed_again,
    can_be_undone,
    example_to_type_again,
    games_without_points,
)
from scoring.sheets.services.seats import as_seated, match_gone
from scoring.sheets.views.saved import after_a_tap, just_saved, this_page
from scoring.sheets.words import pairs_of
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import WouldVoidPlay
from tournament.core.selectors.paging import asked_page, page_of
from tournament.core.views.actions import (
    TO_THE_FORM,
    answer_button,
    bound_data,
    numbers_in,
    posted_number,
    submitted,
    voiding_preview,
)
from tournament.core.views.locking import under_lock
from tournament.entrants.forms.lineups import LineupForm
from tournament.entrants.selectors.entrants import searched
from tournament.fixtures.services import schedule
from tournament.hall.services import tables
from tournament.hall.services.clock import follow_the_clock
from tournament.matches.selectors.days import is_due
from tournament.matches.selectors.matches import listed_matches, match_summaries, summary_of
from tournament.matches.selectors.summary import PLAYABLE, MatchSummary
from tournament.models import Match, Stage, Tournament
from tournament.qualifiers.views.notices import warn_of_qualifiers
from tournament.stages.views.moves import telling_of_moves
from tournament.stages.views.warnings import warn_of_differences


@organizer_page
def match_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    errors = _enter_typed_results(request, tournament) if request.method == "POST" else {}
    if request.method == "POST" and not errors:
        tapped = listed_matches(tournament).filter(pk__in=numbers_in(_filled(request, "tap-"))).first()
        return redirect(after_a_tap(this_page(request), tapped) if tapped else this_page(request))
    follow_the_clock(tournament)
    stages = list(tournament.stages.all())
    page = page_of(_chosen_matches(request, tournament).values_list("pk", flat=True), asked_page(request))
    summaries = match_summaries(listed_matches(tournament).filter(pk__in=[*page, *errors]), stages)
    sheets = current_sheets(tournament, summaries)
    rules = {each.id: _rules(each, sheets.get(each.id)) for each in summaries if each.is_playable}
    usual = next(iter(rules.values()), tournament.rules)
    context = {
        "tournament": tournament,
        "title": _("Matches"),
        "page": page,
        "calendar_of": summaries[0].stage if summaries else None,
        "rounds": _round_choices(tournament, stages),
        "rows": [
            {
                "summary": summary,
                "position": sheets[summary.id].length if summary.id in sheets else 0,
                "score": _score(summary),
                "pad": pad_of(summary, sheets.get(summary.id)),
                "example": _own_example(rules.get(summary.id, usual), usual),
            }
            | {"takes_a_result": summary.id in errors or (summary.is_playable and not summary.is_reported)}
            | (_refused(request, summary, errors[summary.id]) if summary.id in errors else {})
            for summary in summaries
        ],
        "first_error": next(iter(errors), None),
        "any_playable": any(summary.is_playable for summary in summaries),
        "example": example_result(usual),
        "games": example_games(usual),
        **just_saved(request, tournament),
    }
    return render(request, "scoring/desk/matches.html", context)


@organizer_page
@telling_of_moves
def match_page(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(listed_matches(tournament), pk=match_id)
    here, error = reverse("desk_match", args=[tournament.slug, match_id]), ""
    is_retyping = "result" in request.POST or "points" in request.POST
    form = PostponeForm(None if is_retyping else bound_data(request))
    seen = as_seated(match, request.POST.get("seating"))
    if submitted(form, seen(lambda: schedule.postpone(match, form.cleaned_data["until"], actor(request)))):
        return redirect(here)
    if is_retyping:
        try:
            error = enter_posted(request, match, again=True)
        except WouldVoidPlay as refused:
            return voiding_preview(request, refused, TO_THE_FORM)
        if not error:
            if request.POST.get("next"):  # the points were asked for from another page
                return redirect(after_a_tap(way_back(request, tournament), match))
            messages.success(request, _("Saved.") if "points" in request.POST else _("Corrected."))
            warn_of_differences(request, tournament)
            warn_of_qualifiers(request, tournament)
            return redirect(here)
    reading = read_match(match)
    context: dict[str, Any] = {
        "tournament": tournament,
        "title": str(reading.summary),
        "summary": reading.summary,
        "reading": reading,
        "form": form,
        "error": error,
        "pad": pad_of(reading.summary, reading.sheet),
        "can_undo": can_be_undone(reading),
        "points": _points_boxes(request, reading),
        "can_retype": can_be_typed_again(reading),
        "example": example_to_type_again(reading),
        "tables": tournament.tables.filter(in_use=True),
        "earlier_sheets": match.sheets.exclude(pk=reading.sheet.pk).filter(length__gt=0),
        **just_saved(request, tournament),
        "here": here,
    }
    return render(request, "scoring/desk/match.html", context)


@organizer_page
@require_POST
def match_action(request: HttpRequest, tournament: Tournament, match_id: int, action: str) -> HttpResponse:
    match = get_object_or_404(listed_matches(tournament), pk=match_id)
    who, back = actor(request), reverse("desk", args=[tournament.slug])
    actions: dict[str, Callable[[], None]] = {
        "call": lambda: tables.call_to_table(match, posted_number(request, "table") or 0, who),
        "resume": lambda: schedule.resume(match, who),
        "confirm": lambda: log.confirm_result(
            log.open_sheet(match),
            posted_number(request, "position"),
            who,
            overlooks_dispute=not request.POST.get("dispute"),
        ),
    }
    if action not in actions:
        raise Http404
    act = as_seated(match, request.POST.get("seating"))(actions[action])
    if action != "confirm":
        return answer_button(request, act, back)
    return answer_tap(request, match, act, back, done=_("Saved: %(result)s") % {"result": pairs_of(summary_of(match))})


def _points_boxes(request: HttpRequest, reading: SheetReading) -> list[tuple[str, str, str]]:
    """Returns the name of each game that lacks its points, with what was typed in its two boxes."""
    typed = chain(request.POST.getlist("points"), repeat(""))
    games = range(1, games_without_points(reading) + 1)
    return [(reading.words.numbered_game(number), next(typed), next(typed)) for number in games]


def _filled(request: HttpRequest, prefix: str) -> list[str]:
    """Returns what follows the prefix in the name of each field that is not empty."""
    sent = request.POST.items()
    return [name.removeprefix(prefix) for name, text in sent if name.startswith(prefix) and str(text).strip()]


def _score(summary: MatchSummary) -> tuple[str, str]:
    """Returns a match's result, if it has one, and a remark."""
    games = "{}-{}".format(*summary.games)
    if summary.is_done or summary.is_reported:
        return games, summary.ending_name
    return "", "{}-{} ({})".format(*summary.score, games) if summary.has_play else ""


def _rules(summary: MatchSummary, sheet: Sheet | None) -> Rules:
    return rules_of(sheet) if sheet and sheet.length else summary.rules


def _own_example(rules: Rules, usual: Rules) -> str:
    """Returns an example result for a match that would refuse the page's example, such as a longer final."""
    example = example_result(rules)
    return "" if example == example_result(usual) else example


def _refused(request: HttpRequest, summary: MatchSummary, error: str) -> dict[str, str]:
    """Returns a refused row's text and error.

    What was typed for other pairs is quoted, since in its box one hurried Enter would give it to these.
    """
    typed, seating = request.POST.get(f"result-{summary.id}", ""), seating_of(summary)
    if request.POST.get(f"seating-{summary.id}", seating) == seating:
        return {"typed": typed, "error": error}
    return {"error": f"“{typed}”: {error}" if typed else error}


def _round_choices(tournament: Tournament, stages: list[Stage]) -> list[tuple[int, str]]:
    """Returns each round's id, with the name of its first match's round."""
    firsts = dict(listed_matches(tournament).order_by().values_list("round").annotate(first=Min("pk")))
    round_of = {match: round_id for round_id, match in firsts.items()}
    summaries = match_summaries(listed_matches(tournament).filter(pk__in=round_of), stages)
    return [(round_of[summary.id], f"{summary.stage} · {summary.round_name}") for summary in summaries]


def _chosen_matches(request: HttpRequest, tournament: Tournament) -> QuerySet[Match]:
    matches, shown, query = listed_matches(tournament), request.GET.get("show", ""), request.GET.get("q", "").strip()
    if query:
        matches = matches.filter(
            Q(pk__in=searched(matches, tournament, query)) | Q(pk__in=_numbered(tournament, query))
        )
    if rounds := numbers_in([shown]):
        return matches.filter(round=rounds[0])
    is_at_hand = is_due(tournament) | Q(has_play=True) | Q(table__isnull=False)
    playable = matches.filter(is_at_hand | Q(is_postponed=True, starts_at__isnull=False), state__in=PLAYABLE)
    return matches if shown == "all" or query or not playable.exists() else playable


def _numbered(tournament: Tournament, query: str) -> list[int]:
    """Returns the ids of the matches that pages show with that number, such as "10", "c1" or "N.º C1"."""
    asked = re.fullmatch(r"(?:n[uúm.ºo° ]*|#)?([a-z]?[0-9]{1,6})", query.lower())
    if not asked:
        return []
    stages, label = tournament.stages.in_bulk(), asked[1].upper()
    rows = listed_matches(tournament).values_list("pk", "stage", "number")
    return [pk for pk, stage, number in rows if stages[stage].match_label(number) == label]


def _enter_typed_results(request: HttpRequest, tournament: Tournament) -> dict[int, str]:
    """Stores each result that is right, and returns why each of the others is not."""
    tapped = _filled(request, "tap-")
    typed = [*_filled(request, "result-"), *tapped]
    matches = listed_matches(tournament).filter(pk__in=numbers_in(typed))
    outcomes = {match.pk: enter_posted(request, match, f"-{match.pk}") for match in matches}
    for gone in sorted(set(numbers_in(typed)) - outcomes.keys()):
        messages.error(request, f"“{request.POST.get(f'result-{gone}', '')[:60]}”: {match_gone().message}")
    errors = {pk: error for pk, error in outcomes.items() if error}
    entered = len(outcomes) - len(errors)
    if errors:
        messages.error(request, _("Results not saved: %(count)s. Each is marked below.") % {"count": len(errors)})
    if entered > len(tapped) or (entered and errors):  # a tap alone is answered with its Undo
        messages.success(
            request, ngettext("Saved %(count)s result.", "Saved %(count)s results.", entered) % {"count": entered}
        )
    return errors


@organizer_page
@under_lock
def lineup_page(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(listed_matches(tournament), pk=match_id)
    form, back = LineupForm(bound_data(request), match), reverse("desk_match", args=[tournament.slug, match_id])
    if submitted(form, as_seated(match, request.POST.get("seating"))(lambda: form.save(actor(request)))):
        messages.success(request, _("Saved."))
        return redirect(back)
    summary = summary_of(match)
    context = {"tournament": tournament, "title": _("Who played"), "form": form, "back": back, "summary": summary}
    return render(request, "scoring/desk/lineups.html", {**context, "seating": seating_of(summary)})
