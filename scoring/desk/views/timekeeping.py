"""Takes the desk's buttons for clocks, late pairs, warnings and sanctions."""

import uuid
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from rules_engine.screen.discipline import lateness_lines
from rules_engine.sides import Side
from scoring.desk.views.results import answer_tap
from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.services import log
from scoring.sheets.services.seats import as_seated
from tournament.accounts.selectors import Scorer
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import Problem
from tournament.core.services.audit import audit
from tournament.core.staleness import check_seen
from tournament.core.views.actions import Question, answer_button, posted_number
from tournament.core.words.games import game_words, refusal_message
from tournament.hall.services.match_clocks import ClockAction, note_pairs_present, set_match_clock, set_round_clocks
from tournament.matches.selectors.matches import listed_matches
from tournament.models import Match, Tournament


@organizer_page
@require_POST
def round_clock(request: HttpRequest, tournament: Tournament, number: int, round_number: int) -> HttpResponse:
    stage, (action, minutes) = get_object_or_404(tournament.stages, number=number), _clock_action(request)
    return answer_button(
        request,
        lambda: set_round_clocks(stage, round_number, action, actor(request), minutes),
        reverse("desk", args=[tournament.slug]),
        ask=_before_restarting(action),
    )


@organizer_page
@require_POST
def match_clock(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match, (action, minutes) = get_object_or_404(listed_matches(tournament), pk=match_id), _clock_action(request)
    seen = as_seated(match, request.POST.get("seating"))
    return answer_button(
        request,
        seen(lambda: set_match_clock(match, action, actor(request), minutes)),
        reverse("desk_match", args=[tournament.slug, match_id]),
        ask=_before_restarting(action),
    )


@organizer_page
@require_POST
def lateness(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    """Takes a game or the match from a late pair, or notes that both pairs have come."""
    match = get_object_or_404(listed_matches(tournament), pk=match_id)
    choice, back = request.POST.get("late", ""), reverse("desk", args=[tournament.slug])
    seen = as_seated(match, request.POST.get("seating"))
    if choice == "present":
        return answer_button(request, seen(lambda: note_pairs_present(match, actor(request))), back)
    lines = {
        f"{what}-{side}": line
        for side in Side
        for what, line in zip(("game", "match"), lateness_lines(side, game_words(tournament.game)), strict=True)
    }
    if choice not in lines:
        raise Http404
    return answer_tap(request, match, seen(_entering(request, match, lines[choice])), back)


@organizer_page
@require_POST
def discipline(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    """Warns a pair, or takes the running game or the match from it."""
    match = get_object_or_404(listed_matches(tournament), pk=match_id)
    verb, side = request.POST.get("verb"), request.POST.get("side", "")
    if verb not in ("amonesta", "sancion", "decide") or side not in tuple(Side):
        raise Http404
    line = f"{verb} {Side(side).rival if verb == 'decide' else side} {request.POST.get('reason', '')}"
    seen, back = as_seated(match, request.POST.get("seating")), reverse("desk_match", args=[tournament.slug, match_id])
    return answer_button(request, seen(_entering(request, match, line)), back, done=_("Saved."))


def _entering(request: HttpRequest, match: Match, line: str) -> Callable[[], None]:
    def enter() -> None:
        if line.startswith("sancion"):  # a judge may have scored since the page was drawn, but not in another game
            check_seen(posted_number(request, "games"), len(read_match(match).state.results), log.WRITTEN_SINCE)
        tap = log.Tap(uuid.uuid4().hex, [line], position=posted_number(request, "position"), is_shorthand=True)
        try:
            reading = log.enter_in_match(match, tap, Scorer(actor(request), is_organizer=True))
        except Refusal as refusal:
            raise Problem(refusal.code, refusal_message(refusal, read_match(match).names)) from refusal
        audit(match.tournament, actor(request), "penalty_given", match=str(reading.summary))

    return enter


def _clock_action(request: HttpRequest) -> tuple[ClockAction, int]:
    action, minutes = request.POST.get("action", ""), posted_number(request, "minutes") or 0
    if action == "take":  # a phone's numeric keypad may have no minus
        return ClockAction.ADD, -minutes
    if action not in tuple(ClockAction):
        raise Http404
    return ClockAction(action), minutes


def _before_restarting(action: ClockAction) -> Question | None:
    if action is not ClockAction.RESTART:
        return None
    return Question(_("Start the clock again?"), _("It goes back to the whole time limit. No score changes."))
