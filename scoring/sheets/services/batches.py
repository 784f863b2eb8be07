"""Takes the taps that a tablet has waiting, in one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from rules_engine.entries import UNDO
from rules_engine.errors import Refusal
from rules_engine.ledger import LaterEntryRefused
from rules_engine.queued import Doubt, QueuedTap, game_of, take
from rules_engine.taps import StoredRow
from scoring.models import Sheet
from scoring.sheets.selectors.sheets import SheetReading, read_sheet, sheets_with_id, stored_rows
from scoring.sheets.services import log
from tournament.accounts.selectors import Scorer
from tournament.core.errors import Conflict, Problem
from tournament.core.selectors.prepared import first_or_404
from tournament.core.staleness import check_seen

# Every judge waits while one batch holds the lock. The tablet sends again what is left over.
MAX_TAPS = 500
MAX_CORRECTIONS = 10  # each replays the entries after it

Objection = Refusal | LaterEntryRefused | Doubt | Problem


@dataclass(frozen=True, slots=True)
class SentTap:
    tap: QueuedTap
    scorer: Scorer
    after: str  # the id of the tap that it follows
    terms: str = ""  # the sheet's, as its judge saw them. 0.1.0 gave none


@dataclass(frozen=True, slots=True)
class BatchOutcome:
    reading: SheetReading
    refused: str = ""  # the id of the first tap that was not taken, if anything stands in its way
    objection: Objection | None = None


def enter_batch(sheet: Sheet, taps: Sequence[SentTap], device: str) -> BatchOutcome:
    """Takes taps in order, up to the first that it cannot. One that is in the log already is passed over."""
    try:
        with log.locked(sheet) as reading:
            return _enter(reading, taps[:MAX_TAPS], device)
    except Conflict as conflict:  # what they lead to cannot stand, so nothing was stored
        if len(taps) == 1:
            return BatchOutcome(read_sheet(first_or_404(sheets_with_id(sheet.pk))), taps[0].tap.id, conflict)
    half = len(taps) // 2
    outcome = enter_batch(sheet, taps[:half], device)
    return outcome if outcome.objection else enter_batch(sheet, taps[half:], device)


def _enter(reading: SheetReading, taps: Sequence[SentTap], device: str) -> BatchOutcome:
    writings: list[log.TapRows] = []
    stop, ids, correctors = BatchOutcome(reading), set(), []
    for sent in taps:
        if sent.tap.id in ids or log.was_taken(reading.sheet, sent.tap.id):
            continue
        try:
            writings.append(_writing(reading, writings, sent, device))
        except (Refusal, LaterEntryRefused, Doubt, Problem) as objection:
            stop = BatchOutcome(reading, sent.tap.id, objection)
            break
        ids.add(sent.tap.id)
        if sent.tap.target or str(UNDO) in sent.tap.lines:
            correctors.append(sent.scorer)
        if len(correctors) == MAX_CORRECTIONS:
            break
    for scorer in correctors:
        log.audit_correction(reading, scorer)
    return replace(stop, reading=log.append(reading, writings)) if writings else stop


def _writing(reading: SheetReading, earlier: list[log.TapRows], sent: SentTap, device: str) -> log.TapRows:
    ledger = earlier[-1].ledger if earlier else reading.ledger
    log.check_writable(reading, sent.scorer)
    check_seen(sent.after, ledger.head, log.WRITTEN_SINCE)
    check_seen(sent.terms or None, reading.terms, log.WRITTEN_SINCE)
    log.hold(reading, device, sent.scorer)
    log.check_length(sent.tap.line, *sent.tap.lines)
    log.check_room(ledger.length + len(sent.tap.lines))
    ledger, rows = take(ledger, sent.tap, partial(_rows_so_far, reading.sheet, earlier), game_of(reading.state))
    log.check_room(ledger.length)
    return log.TapRows(rows, ledger, sent.scorer)


def _rows_so_far(sheet: Sheet, writings: list[log.TapRows]) -> list[StoredRow]:
    return [*stored_rows(sheet), *(StoredRow(*row, each.ledger.head) for each in writings for row in each.rows)]
