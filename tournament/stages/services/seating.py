"""Takes a match's result from its log, and moves pairs on or back."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from operator import attrgetter
from typing import Any

from django.utils import timezone

from rules_engine.sides import Side, leader
from rules_engine.state import MatchState
from tournament.core.consent import NO_CONSENT, Consent
from tournament.core.errors import WouldVoidPlay
from tournament.core.services.audit import audit
from tournament.core.services.lock import mark_outline_changed, mark_result_changed
from tournament.core.services.rows import among, save_fields, update_row, update_rows
from tournament.core.staleness import fingerprint
from tournament.formats.resolve import Node, State, resolve
from tournament.hall.services.tables import call_next, take_table_back
from tournament.matches.selectors.matches import match_summaries, summary_of
from tournament.matches.selectors.status import IDLE
from tournament.matches.selectors.summary import MatchSummary
from tournament.matches.services import cancel_fixtures
from tournament.models import Match, Slot, Stage, Tournament
from tournament.models.match import OFF_ITS_TABLE
from tournament.stages.selectors.seating import StoredBracket, play_of


@dataclass(frozen=True, slots=True)
class Report:
    """Holds a log's state, as the fields of `Match` that cache it."""

    has_play: bool = False
    ending: str = ""
    is_suspended: bool = False
    awaits_confirmation: bool = False
    score_a: int = 0
    score_b: int = 0
    games_a: int = 0
    games_b: int = 0
    points_a: int = 0
    points_b: int = 0
    warning_count: int = field(default=0, compare=False)  # like a note, a warning changes no result

    @classmethod
    def of(cls, state: MatchState[Any], *, unconfirmed: bool = False) -> "Report":
        flags = state.has_play, str(state.ending or ""), state.suspended, unconfirmed and state.is_over
        return cls(*flags, *state.score, *state.games, *state.points, len(state.warnings))

    @classmethod
    def stored(cls, match: Match) -> "Report":
        return cls(**{name: getattr(match, name) for name in cls.__slots__})

    def goes_on_from(self, before: "Report") -> bool:
        """Returns whether somebody has scored in the match since `before`, or has sent in its result."""
        now, then = ((each.games_a + each.games_b, each.score_a + each.score_b) for each in (self, before))
        return self.awaits_confirmation or (not self.ending and (now, self.has_play) > (then, before.has_play))


def report(match: Match, latest: Report, consent: Consent = NO_CONSENT) -> None:
    """Stores what a match's log says now, and moves pairs on or back.

    Call it under the tournament's lock, with `match` read under it too.
    """
    before, play_before = Report.stored(match), play_of(match)
    now, idle_since = timezone.now(), match.scored_at
    match.scored_at = now if latest.has_play else None
    if latest != before:
        match.dispute = ""
        match.ended_at = (match.ended_at or now) if latest.ending and not latest.awaits_confirmation else None
    for name in Report.__slots__:
        setattr(match, name, getattr(latest, name))
    save_fields(match, *Report.__slots__, "scored_at", "ended_at", "dispute")
    if idle_since and idle_since <= now - IDLE:  # it was stalled
        mark_outline_changed(match.tournament_id)
    if latest == before:
        if latest.ending:  # a correction that leaves the score still changes the statistics and the chronicle
            mark_outline_changed(match.tournament_id)
        return
    if match.is_postponed and latest.goes_on_from(before):
        match.is_postponed = False
        save_fields(match, "is_postponed")
        mark_outline_changed(match.tournament_id)
    if latest.has_play and not latest.ending:
        _keep_its_clock_running(match, now)
    if latest.ending or replace(latest, score_a=0, score_b=0) != replace(before, score_a=0, score_b=0):
        mark_outline_changed(match.tournament_id)
    if play_of(match) != play_before:
        reseat(match.stage, [match.number], consent, by_its_log=True)
    if before.ending or latest.ending:
        mark_result_changed(match)


def _keep_its_clock_running(match: Match, now: datetime) -> None:
    """Fixes the start of a clock that runs from the call. Play starts it, if the call or its hour has not come."""
    if match.stage.minutes and not match.stage.clocks_start_together:
        started_at = match.clock_started_at or summary_of(match).awaited_since or now
        if match.clock_started_at != min(started_at, now):
            match.clock_started_at = min(started_at, now)
            save_fields(match, "clock_started_at")
            mark_outline_changed(match.tournament_id)


def report_results(stage: Stage, reports: Mapping[int, Report]) -> None:
    """Does what `report` does, for many matches that were ready, had no play and have now ended. Keys are their ids."""
    matches, now = stage.matches.filter(pk__in=among(reports)), timezone.now()
    matches.update(scored_at=now, ended_at=now, dispute="")
    update_rows(Match, Report.__slots__, {pk: attrgetter(*Report.__slots__)(each) for pk, each in reports.items()})
    if stage.system.is_bracket:
        reseat(stage, list(matches.values_list("number", flat=True)), by_its_log=True)
    else:  # no seat follows from them
        winners = {
            pk: (State.DONE.value, str(leader((each.games_a, each.games_b)) or "")) for pk, each in reports.items()
        }
        update_rows(Match, ("state", "winner"), winners)
        call_next(stage.tournament)
    mark_outline_changed(stage.tournament_id)
    mark_result_changed(matches[0])


def reseat(
    stage: Stage, numbers: Collection[int] | None = None, consent: Consent = NO_CONSENT, *, by_its_log: bool = False
) -> None:
    """Resolves what follows from these matches, or the whole stage, and refills the tables."""
    bracket = StoredBracket(stage, whole=numbers is None)
    changed = list(bracket.slots if numbers is None else numbers)
    bracket.preload(changed)
    updates = resolve(bracket, changed)
    reseated = {number for number, node in updates.items() if node.seats != bracket.node(number).seats}
    _void_play(stage, [match for number in reseated if (match := bracket.match(number)).has_play], consent)
    if unseated := [bracket.match(number).pk for number in reseated if _unseats(bracket.node(number), updates[number])]:
        cancel_fixtures(stage.tournament, Match.objects.filter(pk__in=unseated))
    reopened = [
        bracket.match(number)
        for number, node in updates.items()
        if bracket.match(number).state == State.DONE and node.state is not State.DONE and number not in reseated
    ]
    for number, node in updates.items():
        _store(bracket, node, is_reseated=number in reseated)
    for number in {*changed, *updates}:
        _record_walkover(bracket, updates.get(number) or bracket.node(number), is_reseated=number in reseated)
    for match in reopened:
        take_table_back(match, may_displace=by_its_log)
    if reseated or reopened or any(node.state is not State.LIVE for node in updates.values()):
        call_next(stage.tournament)


def allow_voiding(tournament: Tournament, played: Iterable[MatchSummary], consent: Consent) -> None:
    """Raises `WouldVoidPlay` unless the organizer has consented to each, and writes each in the audit trail."""
    in_words, shown = {}, {}
    for each in played:
        in_words[each.id] = str(each)
        shown[each.id] = fingerprint(each.id, each.a.number, each.b.number, each.voidings, each.is_done)
    if not all(pk in consent.matches or shown[pk] in consent.shown for pk in shown):
        raise WouldVoidPlay(in_words, list(shown.values()))
    for description in in_words.values():
        audit(tournament, consent.actor, "match_voided", match=description)


def _unseats(before: Node, after: Node) -> bool:
    """Returns whether a pair loses its seat."""
    return any(isinstance(seat, int) and seat not in after.seats for seat in before.seats)


def _void_play(stage: Stage, matches: list[Match], consent: Consent) -> None:
    if not matches:
        return
    summaries = match_summaries(
        Match.objects.filter(pk__in=[match.pk for match in matches]).order_by("number"), [stage]
    )
    allow_voiding(stage.tournament, summaries, consent)
    for match in matches:
        match.voidings += 1


def _store(bracket: StoredBracket, node: Node, *, is_reseated: bool) -> None:
    match = bracket.match(node.number)
    changes: dict[str, Any] = {"state": node.state.value, "winner": node.winner or ""}
    if is_reseated:
        changes |= asdict(Report()) | {
            **OFF_ITS_TABLE,
            "former_table": None,
            "scored_at": None,
            "ended_at": None,
            "dispute": "",
            "voidings": match.voidings,
        }
        # Or that sheet would return, unseen, with the same pairs.
        if (match.is_suspended or match.warning_count) and not match.has_play:
            changes["voidings"] += 1
    update_row(Match, match.pk, **changes)
    for slot, seat in zip(bracket.slots[node.number], node.seats, strict=True):
        if slot.seat != seat or (is_reseated and slot.lineup):
            slot.seat, slot.lineup = seat, None
            save_fields(slot, "entrant_id", "gap", "lineup")


def _record_walkover(bracket: StoredBracket, node: Node, *, is_reseated: bool) -> None:
    """Notes a walkover on its slot, so that it stands when its winner withdraws too, or its loser comes back."""
    for side, slot in zip(Side, bracket.slots[node.number], strict=True):
        kept = "" if is_reseated else slot.forfeit
        forfeit = (kept or Slot.Forfeit.UNDOABLE) if side in node.given_up_by else ""
        if forfeit != slot.forfeit:
            slot.forfeit = forfeit
            save_fields(slot, "forfeit")
