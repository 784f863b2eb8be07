"""Serves what a pair sees and does at its private link. The link itself is the key, so it works on any phone."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from rules_engine.entries import UNDO
from rules_engine.errors import Refusal
from rules_engine.examples import example_result
from rules_engine.match import replay
from rules_engine.sides import Side, leader
from scoring.pairs.forms import DisputeForm, PairEmailForm, ProposalForm
from scoring.pairs.selectors.fixtures import ReportedMatch, can_be_moved, fixtures_of
from scoring.pairs.selectors.links import link_with
from scoring.pairs.services import dates, links, mails, results
from scoring.pairs.words import news_from
from scoring.sheets.selectors.sheets import SheetReading, read_match
from scoring.sheets.services.log import open_sheet
from scoring.sheets.services.paper_results import typed_at_the_end
from scoring.sheets.services.seats import as_seated
from scoring.sheets.views.questions import absence_question
from tournament.accounts.views.guards import View
from tournament.core.addresses import client_address
from tournament.core.errors import Forbidden, Problem
from tournament.core.services.lock import write_lock
from tournament.core.views.actions import TO_THE_FORM, check_not_declined, posted_number, submitted, unanswered
from tournament.core.views.telling import offer_to_tell
from tournament.core.words.games import refusal_message
from tournament.entrants.forms.lineups import LineupForm
from tournament.fixtures.selectors.clashes import clashes_of
from tournament.hall.services.clock import follow_the_clock
from tournament.matches.selectors.matches import listed_matches, summaries_of_entrant, summary_of
from tournament.models import Match, PairLink

POLL_SECONDS = 8
_WITH_PLAYERS = ("report", "confirm", "lineup")  # one form sends them, so that none loses a name that was typed


class _Forms(NamedTuple):
    dispute: DisputeForm
    proposal: ProposalForm
    lineup: LineupForm


def pair_page(view: View) -> View:
    """Lets in whoever has the link, as `view(request, link, …)`."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, secret: str, **kwargs: Any) -> HttpResponse:
        link = link_with(secret)
        if link is None:
            raise Forbidden(
                "no_access",
                _("This link is not valid, has been revoked, or is switched off for now. Ask the organizer."),
            )
        with timezone.override(link.entrant.tournament.zone):
            response = view(request, link, **kwargs)
        response["X-Robots-Tag"] = "noindex"
        return response

    return guarded


@pair_page
def own_matches(request: HttpRequest, link: PairLink) -> HttpResponse:
    entrant, tournament = link.entrant, link.entrant.tournament
    form = PairEmailForm(request.POST if "email" in request.POST else None)
    if "stop_mails" in request.POST:
        mails.forget_address(link)
        messages.success(request, _("Your address has been deleted."))
        return redirect(link)
    if submitted(form, lambda: mails.give_address(link, form.cleaned_data["email"], client_address(request))):
        return redirect(f"{link.get_absolute_url()}#mails")
    follow_the_clock(tournament)
    summaries = [each for each in summaries_of_entrant(entrant.pk, tournament.stages.all()) if not each.is_bye]
    dated_first = sorted(summaries, key=lambda each: each.starts_at.timestamp() if each.starts_at else float("inf"))
    fixtures = fixtures_of(tournament, dated_first)
    open_ones = [each for each in fixtures if not each.summary.is_done]
    sections = [
        (_("Waiting for your answer"), [each for each in open_ones if each.waits_for(entrant.pk)]),
        (_("Your matches"), [each for each in open_ones if not each.waits_for(entrant.pk)]),
        (_("Played"), [each for each in fixtures if each.summary.is_done][::-1]),
    ]
    context = _about(link) | {"title": entrant.name, "sections": sections, "has_none": not fixtures}
    context |= {"link": link, "form": form, "offers_mails": mails.offers_mails(tournament)}
    is_in_a_hall = tournament.has_tables or any(each.match_clock for each in summaries)
    context["poll_seconds"] = POLL_SECONDS if is_in_a_hall and not tournament.is_archived else None
    part = "#live" if request.headers.get("HX-Request") else ""
    return render(request, f"scoring/pairs/own_matches.html{part}", context)


@pair_page
def own_match(request: HttpRequest, link: PairLink, match_id: int) -> HttpResponse:
    match, action = _own(link, match_id), _action_in(request)
    dispute = DisputeForm(request.POST if action == "dispute" else None)
    proposal = ProposalForm(request.POST if action == "propose" else None)
    own_side = [Side(side) for side in match.slots.filter(entrant=link.entrant).values_list("side", flat=True)]
    forms = _Forms(dispute, proposal, LineupForm(request.POST if action in _WITH_PLAYERS else None, match, own_side))
    error = ""
    if request.method == "POST" and not any(form.errors for form in forms):
        question = (
            absence_question(match, _result_in(request), request.POST.get("seating")) if action == "report" else None
        )
        if asking := unanswered(request, question, TO_THE_FORM):
            return asking
        error = _act(request, link, match, forms)
        if not error:
            return redirect("pair_match", link.secret, match.pk)
    reading = read_match(match)
    assert reading.summary
    [fixture] = fixtures_of(match.tournament, [reading.summary])
    context = {"title": str(reading.summary), "error": error, "forms": forms}
    return render(request, "scoring/pairs/own_match.html", _about(link) | _choices(link, fixture, reading) | context)


@pair_page
def score(request: HttpRequest, link: PairLink, match_id: int) -> HttpResponse:
    sheet = open_sheet(_own(link, match_id))
    links.admit(request.session, link)
    return redirect(sheet)


def _own(link: PairLink, match_id: int) -> Match:
    return get_object_or_404(listed_matches(link.entrant.tournament), pk=match_id, slots__entrant=link.entrant)


def _about(link: PairLink) -> dict[str, Any]:
    return {"tournament": link.entrant.tournament, "entrant": link.entrant, "secret": link.secret}


def _action_in(request: HttpRequest) -> str:
    """Returns the action that was posted. The Enter key presses no button, so its action is implied."""
    implied = "report" if _result_in(request) else "lineup"
    return request.POST.get("action", implied) if request.method == "POST" else ""


def _result_in(request: HttpRequest) -> str:
    return request.POST.get("result") or request.POST.get("typed", "")


def _act(request: HttpRequest, link: PairLink, match: Match, forms: _Forms) -> str:
    """Returns why it was refused, if it was."""
    entrant, position, seen = link.entrant, posted_number(request, "position"), posted_number(request, "proposal")
    result = _result_in(request)
    if request.POST.get("typed", "").strip() and (request.POST.get("result") or _action_in(request) != "report"):
        return _("You typed a result and pressed another button, so nothing was saved. Send it, or empty its box.")
    actions: dict[str, tuple[Callable[[], None], str]] = {
        "report": (lambda: results.report_result(match, entrant, result, position), _("Your result has been sent.")),
        "confirm": (lambda: results.confirm(match, entrant, position), _("You have confirmed the result.")),
        "take_back": (lambda: results.take_back(match, entrant, position), _("Your result has been taken back.")),
        "dispute": (
            lambda: results.dispute(match, entrant, forms.dispute.cleaned_data["reason"], position),
            _("The organizer will see that you dispute it."),
        ),
        "propose": (
            lambda: dates.propose(match, entrant, **forms.proposal.cleaned_data),
            _("Proposed. Tell the other pair to open its link."),
        ),
        "lineup": (lambda: None, _("Saved.")),
        "accept": (lambda: dates.accept(match, entrant, seen), _("The match has its new date.")),
        "drop": (lambda: dates.drop(match, entrant, seen), _("The date stays as it was.")),
    }
    action = _action_in(request)
    if action not in actions:
        raise Http404
    act, done = actions[action]
    names_players = forms.lineup.is_bound and any(name in request.POST for name in forms.lineup.changed_data)
    try:
        check_not_declined(request.POST)
        with write_lock(), as_seated(match, request.POST.get("seating")):
            if names_players or action == "lineup":
                _say_who_played(match, link, forms.lineup)
            act()
    except Refusal as refusal:
        return refusal_message(refusal, read_match(match).names)
    except Problem as problem:
        return problem.message
    _say_done(request, link, match, action, done)
    return ""


def _say_done(request: HttpRequest, link: PairLink, match: Match, action: str, done: str) -> None:
    [fixture] = fixtures_of(match.tournament, [summary_of(match)])
    with translation.override(match.tournament.language):
        text = news_from(link.entrant, action, fixture)
    if text:
        offer_to_tell(request, done, text)
    else:
        messages.success(request, done)


def _say_who_played(match: Match, link: PairLink, form: LineupForm) -> None:
    if summary_of(match).is_done:
        raise Forbidden("confirmed", _("This result counts already. Only the organizer can change it."))
    form.save(link.entrant.name)


def _choices(link: PairLink, fixture: ReportedMatch, reading: SheetReading) -> dict[str, Any]:
    """Returns what this pair can do with the match now."""
    seat, summary, state = fixture.seat_of(link.entrant.pk), fixture.summary, reading.state
    is_own_report = seat is not None and fixture.is_reported and reading.sheet.vouched_by.startswith(seat.side)
    typed = typed_at_the_end(state) if is_own_report else 0
    before, proposal, match = replay(state, [UNDO] * typed), fixture.open_proposal, reading.sheet.match
    return {
        "fixture": fixture,
        "summary": summary,
        "standing": reading.words.standing(state) if state.has_play and not reading.is_given_up else "",
        "can_report": (typed or can_be_moved(summary)) and not reading.is_judged,
        "can_score": can_be_moved(summary) or (is_own_report and not typed),
        "can_take_back": is_own_report and not reading.is_judged,
        "is_ahead": summary.starts_at and summary.starts_at >= summary.clock.tomorrow,
        "clashes": clashes_of(match, proposal.starts_at) if proposal and match else [],
        "can_confirm": seat in fixture.yet_to_answer,
        "can_dispute": fixture.is_reported and not is_own_report,
        "can_move": can_be_moved(summary),
        "is_own_proposal": fixture.proposer is seat,
        "finals": [(games, side, reading.names[side]) for games in before.possible_finals() if (side := leader(games))],
        "example": example_result(state.rules, before.results),
        "absences": [] if before.has_play or seat is None else [(seat.side.rival, reading.names[seat.side.rival])],
    }
