"""Acknowledges a tablet's taps, and answers in its engine's place until that is ready."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from rules_engine.ledger import Action, LaterEntryRefused, steps_of
from rules_engine.queued import QueuedTap
from rules_engine.screen.board import objection_in_words, view_of
from rules_engine.screen.copies import Replayer, words_for
from scoring.models import MAX_ENTRIES
from scoring.sheets.selectors.sheets import read_match, read_sheet
from scoring.sheets.services import log, sheets
from scoring.sheets.services.batches import BatchOutcome, SentTap, enter_batch
from scoring.tablet.answers import answer
from scoring.tablet.assets import edition
from scoring.tablet.selectors import matches_at_hand, table_switches
from scoring.tablet.services import note_tablet
from scoring.tablet.views import messages
from scoring.tablet.views.copies import Json, facts_of, update_of
from scoring.tablet.views.guards import Visit, device_of, judge_page, sheet_page
from tournament.accounts.selectors import Scorer, earlier_scorer
from tournament.core.errors import Conflict, Problem, WouldVoidPlay
from tournament.models import Tournament

if TYPE_CHECKING:
    from scoring.tablet.views.schemas import WaitingTap

MAX_REPLAYED = 10 * MAX_ENTRIES


@sheet_page
@require_POST
def sync(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Takes any taps, and answers with what the tablet's copy lacks. A tap is acknowledged by its rows there."""
    from scoring.tablet.views import schemas  # noqa: PLC0415

    sent = schemas.read(request, schemas.Sync)
    taps = [_signed(request, visit, tap) for tap in sent.taps]
    if sent.takes_over:
        with suppress(Conflict):  # archived, which its taps are told
            sheets.take_over(visit.sheet, visit.device, taps[0].scorer if taps else visit.scorer)
        visit.sheet.refresh_from_db(fields=log.HOLDER_FIELDS)
    if taps:
        outcome = enter_batch(visit.sheet, taps, visit.device)
    else:
        outcome = BatchOutcome(read_sheet(visit.sheet))
        sheets.note_contact(outcome.reading, visit.device, visit.scorer)
    reading = outcome.reading
    facts = facts_of(reading, visit.scorer, visit.device)
    reply = {"edition": edition(), **update_of(reading, facts, sent.held)}
    if outcome.objection:
        reply |= {"refused": outcome.refused, "refusal": _in_words(outcome, facts)}
    if sent.wants_view:
        reply["view"] = view_of(facts | {"board": sent.board}, reading.ledger, words_for(facts, translation))
    return messages.reply(reply)


@sheet_page
@require_POST
def ask(request: HttpRequest, _visit: Visit) -> HttpResponse:
    """Answers as the tablet's own engine would. It stores nothing, and trusts nothing."""
    try:
        question = json.loads(messages.body_of(request))
        if _entries_to_replay(question) > MAX_REPLAYED:
            raise messages.unreadable()
        return messages.reply(answer(question, translation, Replayer()))
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError, Refusal, LaterEntryRefused) as error:
        raise messages.unreadable() from error


@judge_page
@require_POST
def sheets_at_hand(request: HttpRequest, tournament: Tournament, scorer: Scorer) -> HttpResponse:
    """Sends the matches that the tablet could be switched to, with what its copies of them lack."""
    from scoring.tablet.views import schemas  # noqa: PLC0415

    sent, device = schemas.read(request, schemas.TablesQuery), device_of(request)
    note_tablet(tournament, device, scorer, sent.engine)
    tables, updates = table_switches(tournament, scorer, sent.table), []
    for match in matches_at_hand(tournament, scorer, tables):
        match.tournament = tournament
        reading = read_match(match)
        if reading.sheet.pk is None:
            try:
                reading = read_sheet(log.open_sheet(match))
            except Conflict:  # archived, or reseated meanwhile
                continue
        facts = facts_of(reading, scorer, device)
        held = sent.held.get(facts["key"], schemas.HeldCopy())
        updates.append({"key": facts["key"], "is_begun": reading.state.has_play, **update_of(reading, facts, held)})
    return messages.reply({"tables": tables, "sheets": updates})


def _maker_of_tap(request: HttpRequest, visit: Visit, waited_ms: int | None) -> Scorer:
    """Returns who signs a tap.

    A tablet may change hands while taps wait on it. They give their age, as its clock may be set to anything.
    """
    tournament = visit.sheet.tournament
    earlier = earlier_scorer(tournament, request.session, waited_ms / 1000) if tournament and waited_ms else None
    if earlier is None:
        return visit.scorer
    return replace(visit.scorer, name=earlier.name, is_player=earlier.is_player or visit.scorer.is_player)


def _problem_in_words(problem: Problem) -> Json:
    advice = [_("Only the organizer can do that, under “Correct entries”.")] * isinstance(problem, WouldVoidPlay)
    return {"code": problem.code, "message": " ".join([problem.message, *advice])}


def _signed(request: HttpRequest, visit: Visit, tap: "WaitingTap") -> SentTap:
    queued = QueuedTap.of(tap.model_dump() | {"action": tap.action.value})
    return SentTap(queued, _maker_of_tap(request, visit, tap.waited), tap.after, tap.terms)


def _in_words(outcome: BatchOutcome, facts: Json) -> Json:
    assert outcome.objection
    if isinstance(outcome.objection, Problem):
        return _problem_in_words(outcome.objection)
    return objection_in_words(facts, outcome.reading.state, outcome.objection, words_for(facts, translation))


def _entries_to_replay(question: Json) -> int:
    """Returns the most entries that a question can replay. A correction replays all that follows it."""
    stored = question.get("stored") or {"rows": [], "successor": None}
    rows = [*question["copy"]["rows"], *stored["rows"], *(stored["successor"] or {"rows": []})["rows"]]
    taps = question["taps"]
    actions = [*(step[0][0] for step in steps_of(rows)), *(tap.get("action", Action.ENTER) for tap in taps)]
    return (len(rows) + sum(1 + len(tap.get("lines", ())) for tap in taps)) * (
        1 + sum(action != Action.ENTER for action in actions)
    )
