"""Lets a judge come in by a link, pick a match, and enter just a result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from rules_engine.errors import Refusal
from rules_engine.examples import example_result
from rules_engine.sides import leader
from scoring.sheets.selectors.sheets import current_sheets, read_match
from scoring.sheets.services.log import open_sheet
from scoring.sheets.services.paper_results import enter_result
from scoring.sheets.services.seats import as_seated
from scoring.sheets.views.questions import absence_question
from scoring.tablet.selectors import matches_to_judge, recently_ended
from scoring.tablet.services import note_tablet
from scoring.tablet.views.guards import device_of, judge_page, link_not_valid, other_table
from scoring.tablet.views.shell import with_a_door
from scoring.tablet.words import own_report_text
from tournament.accounts.selectors import Scorer, judge_link_with
from tournament.core.errors import Problem
from tournament.core.views.actions import TO_THE_FORM, check_not_declined, posted_number, unanswered
from tournament.core.views.failures import problem_page
from tournament.core.views.telling import offer_to_tell
from tournament.core.words.games import refusal_message
from tournament.entrants.selectors.entrants import searched
from tournament.hall.services.clock import follow_the_clock
from tournament.hall.services.judge_links import admit
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.matches.words import group_name
from tournament.models import Group, Match, Tournament
from tournament.stages.selectors.progress import Progress

MAX_LISTED = 40
LINK_JUST_OPENED = "link_just_opened"  # in the session until the list is drawn, whose script gives it a door


@with_a_door
@never_cache
def open_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Redirects, so that the secret does not stay in the address bar."""
    link = judge_link_with(secret)
    if link is None:
        return problem_page(request, link_not_valid())
    admit(request.session, link)
    device_of(request)
    request.session[LINK_JUST_OPENED] = request.path
    return redirect("judge_matches", link.tournament.slug)


@with_a_door
@judge_page
def match_list(request: HttpRequest, tournament: Tournament, scorer: Scorer) -> HttpResponse:
    follow_the_clock(tournament)
    matches, progress = matches_to_judge(tournament, scorer), Progress(tournament)
    if query := request.GET.get("q", "").strip():
        matches = searched(matches, tournament, query)
    summaries = match_summaries(matches, progress.stages, MAX_LISTED)
    sheets, device = current_sheets(tournament, summaries), device_of(request)
    own_groups = Group.objects.filter(pk__in=scorer.groups or ())
    if not scorer.is_organizer:
        note_tablet(tournament, device, scorer)
    context = {
        "tournament": tournament,
        "scorer": scorer,
        "own_groups": [group_name(*each) for each in own_groups.values_list("number", "name")],
        "own_tables": sorted(scorer.tables or ()),
        "rows": [(summary, sheets.get(summary.id)) for summary in summaries],
        "device": device,
        "link_just_opened": "" if request.headers.get("HX-Request") else request.session.pop(LINK_JUST_OPENED, ""),
        "has_more": len(summaries) == MAX_LISTED or query,
        "ended": match_summaries(recently_ended(tournament, scorer), progress.stages),
        "champion": None if summaries else progress.champion,
    }
    return render(
        request, "scoring/tablet/matches.html" + ("#live" if request.headers.get("HX-Request") else ""), context
    )


@judge_page
def score_match(request: HttpRequest, tournament: Tournament, scorer: Scorer, match_id: int) -> HttpResponse:
    return redirect(open_sheet(_covered_match(tournament, scorer, match_id)))


@judge_page
def score_table(request: HttpRequest, tournament: Tournament, scorer: Scorer, number: int) -> HttpResponse:
    follow_the_clock(tournament)
    match = matches_to_judge(tournament, scorer).filter(table__number=number).first()
    if match is None:
        messages.warning(request, _("Table %(number)s has no match now.") % {"number": number})
        return redirect("judge_matches", tournament.slug)
    return redirect(open_sheet(match))


@judge_page
def final_result(request: HttpRequest, tournament: Tournament, scorer: Scorer, match_id: int) -> HttpResponse:
    match, error = _covered_match(tournament, scorer, match_id), ""
    if request.method == "POST":
        result = request.POST.get("result") or request.POST.get("typed", "")
        if asking := unanswered(request, absence_question(match, result, request.POST.get("seating")), TO_THE_FORM):
            return asking
        try:
            check_not_declined(request.POST)
            with as_seated(match, request.POST.get("seating")):
                enter_result(match, result, posted_number(request, "position"), scorer)
        except Refusal as refusal:
            error = refusal_message(refusal, read_match(match).names)
        except Problem as problem:
            error = problem.message
        else:
            reading = read_match(match)
            if report := own_report_text(reading, scorer):
                offer_to_tell(request, reading.words.match_won(reading.state), report)
            else:
                messages.success(request, reading.words.match_won(reading.state))
            return redirect("judge_matches", tournament.slug)
    reading = read_match(match)
    context = {
        "tournament": tournament,
        "title": _("Just the result"),
        "reading": reading,
        "finals": [
            (games, side, reading.names[side]) for games in reading.state.possible_finals() if (side := leader(games))
        ],
        "is_held": reading.is_held_by_another(device_of(request)),
        "example": example_result(reading.state.rules, reading.state.results),
        "error": error,
    }
    return render(request, "scoring/tablet/result.html", context)


def _covered_match(tournament: Tournament, scorer: Scorer, match_id: int) -> Match:
    match = get_object_or_404(listed_matches(tournament), pk=match_id)
    if not scorer.covers(match):
        raise other_table()
    return match
