"""Takes a result by one tap, takes it back, and adds its points."""

from collections.abc import Callable
from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from rules_engine.sides import Score
from scoring.sheets.selectors.sheets import SheetReading, read_match
from scoring.sheets.services import paper_results
from scoring.sheets.services.seats import as_seated
from scoring.sheets.views.saved import after_a_tap
from scoring.sheets.words import pairs_of
from tournament.accounts.selectors import Scorer
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.core.selectors.tournaments import stages_of
from tournament.core.views.actions import (
    Question,
    check_not_declined,
    consent_given,
    numbers_in,
    posted_number,
    unanswered,
    voiding_preview,
)
from tournament.core.words.games import refusal_message
from tournament.matches.selectors.matches import listed_matches, match_summaries, summary_of
from tournament.matches.selectors.summary import PLAYABLE
from tournament.models import Match, Tournament
from tournament.qualifiers.views.notices import warn_of_qualifiers
from tournament.stages.views.warnings import warn_of_differences


@organizer_page
@require_POST
def tap_result(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(listed_matches(tournament), pk=match_id)

    def enter() -> None:
        if error := enter_posted(request, match, f"-{match_id}"):
            raise Problem("bad_result", error)

    return answer_tap(request, match, enter, way_back(request, tournament))


@organizer_page
@require_POST
def undo_result(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(listed_matches(tournament), pk=match_id)
    back, position = way_back(request, tournament), posted_number(request, "position")
    if asking := unanswered(request, _before_losing_points(read_match(match), position), back):
        return asking
    try:
        with as_seated(match, request.POST.get("seating")):
            paper_results.undo_result(match, position, _scorer(request), consent_given(request))
    except WouldVoidPlay as refused:
        return voiding_preview(request, refused, back)
    except Problem as problem:
        messages.error(request, problem.message)
    else:
        messages.success(request, _("Undone: %(match)s") % {"match": read_match(match).summary})
        warn_of_differences(request, tournament)
        warn_of_qualifiers(request, tournament)
    return redirect(back)


def answer_tap(
    request: HttpRequest, match: Match, action: Callable[[], object], back: str, *, done: str = ""
) -> HttpResponse:
    """Handles a button that scores. Its answer covers the pairs' names, so it names them, and says who is called.

    The page then offers Undo, or says `done` if that is given.
    """
    before = timezone.now()
    try:
        action()
    except WouldVoidPlay as refused:
        return voiding_preview(request, refused, back)
    except Problem as problem:
        now = listed_matches(match.tournament).filter(pk=match.pk).first()
        messages.error(request, f"{pairs_of(summary_of(now))}: {problem.message}" if now else problem.message)
        return redirect(back)
    if done:
        messages.success(request, done)
    _tell_of_calls(request, match.tournament, before)
    return redirect(back if done else after_a_tap(back, match))


def enter_posted(request: HttpRequest, match: Match, suffix: str = "", *, again: bool = False) -> str:
    """Enters what was typed or tapped, and returns why it was refused, if it was.

    Only a result that is given `again` can raise `WouldVoidPlay`.
    """
    typed, tapped = (request.POST.get(f"{name}{suffix}", "").strip() for name in ("result", "tap"))
    if typed and tapped:
        return _("You typed a result and pressed another button, so nothing was saved. Send it, or empty its box.")
    scorer, position = _scorer(request), posted_number(request, f"position{suffix}")
    try:
        check_not_declined(request.POST)
        with as_seated(match, request.POST.get(f"seating{suffix}")):
            if again and "points" in request.POST:
                paper_results.add_points(match, _posted_points(request), position, scorer)
            else:
                consent = consent_given(request)
                paper_results.enter_result(match, typed or tapped, position, scorer, again=again, consent=consent)
    except WouldVoidPlay:
        raise
    except Refusal as refusal:
        return refusal_message(refusal, read_match(match).names)
    except Problem as problem:
        return problem.message
    return ""


def _tell_of_calls(request: HttpRequest, tournament: Tournament, since: datetime) -> None:
    called = listed_matches(tournament).filter(called_at__gte=since, table__isnull=False, state__in=PLAYABLE)
    summaries = match_summaries(called, stages_of(tournament))
    if len(summaries) > 1:
        messages.info(request, _("Matches called to their tables: %(count)s.") % {"count": len(summaries)})
    elif summaries:
        call = {"number": summaries[0].table, "pairs": pairs_of(summaries[0])}
        messages.info(request, _("Now to table %(number)s: %(pairs)s") % call)


def _before_losing_points(reading: SheetReading, position: int | None) -> Question | None:
    if not (reading.summary and position == reading.ledger.length and paper_results.undo_loses_points(reading)):
        return None
    points = " · ".join("{}-{}".format(*game.score) for game in reading.state.results)
    lost = [pairs_of(reading.summary), points]
    return Question(_("Undo this result?"), _("The points that were typed go with it."), lost)


def _posted_points(request: HttpRequest) -> list[Score]:
    """Returns each game's two boxes, or nothing if any box does not hold a number."""
    boxes = [text.strip() for text in request.POST.getlist("points")]
    points = numbers_in(boxes, 3)
    return list(zip(points[::2], points[1::2], strict=False)) if len(points) == len(boxes) else []


def _scorer(request: HttpRequest) -> Scorer:
    return Scorer(actor(request), is_organizer=True)


def way_back(request: HttpRequest, tournament: Tournament) -> str:
    desk, asked = reverse("desk", args=[tournament.slug]), request.POST.get("next", "")
    return asked if asked.startswith(desk) and asked.isprintable() else desk
