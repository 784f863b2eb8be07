"""Adds rows to a log. Each write is one transaction under the tournament's lock."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.entries import UNDO
from rules_engine.ledger import Action, Ledger
from rules_engine.match import parse
from rules_engine.queued import QueuedTap, rows_of
from rules_engine.tallies import tallies_of
from rules_engine.taps import NewRow
from scoring.models import MAX_ENTRIES, MAX_LINE, LogEntry, Sheet
from scoring.sheets.selectors.sheets import (
    SheetReading,
    read_match,
    read_sheet,
    sheet_of,
    sheets_with_id,
    side_of_pair,
    stored_rows,
)
from scoring.sheets.words import hold_text
from tournament.accounts.selectors import Scorer
from tournament.core.consent import NO_CONSENT, Consent
from tournament.core.errors import Conflict, Forbidden, Problem, Stale
from tournament.core.selectors.prepared import first_or_404, prepared
from tournament.core.services.audit import audit
from tournament.core.services.lock import mark_outline_changed, tournament_lock, write_lock
from tournament.core.services.rows import insert_row, save_fields
from tournament.core.staleness import check_seen
from tournament.matches.selectors.matches import matches_with_id, summary_of
from tournament.models import Match
from tournament.stages.services.outcomes import check_nothing_rests_on
from tournament.stages.services.seating import Report, report

HOLDER_FIELDS = ("holder", "holder_name", "last_contact", "keeper")
WRITTEN_SINCE = gettext_lazy("Someone else has written on this sheet since you last saw it.")


@dataclass(frozen=True, slots=True)
class Tap:
    """Holds what one sender asks for at once. Of `position`, `after` and `device`, only what is given is checked."""

    id: str
    lines: Sequence[str]
    position: int | None = None  # the log's length as the sender saw it
    after: str | None = None  # or the id of the tap that this one follows
    device: str | None = None
    is_shorthand: bool = False
    replaces_walkover: bool = False  # the desk types the true result of a match that a withdrawal has decided


@dataclass(frozen=True, slots=True)
class Correction:
    id: str
    action: str
    target: int  # the position of the row that wrote the entry
    line: str = ""
    position: int | None = None
    whole_hand: bool = False  # it is of the target's hand
    lines: Sequence[str] = ()  # that hand's entries, in place of `line`
    drops_spill: bool = True  # the plays of a game that it ends sooner go, and do not count in the next

    @property
    def as_tap(self) -> QueuedTap:
        return QueuedTap(
            self.id,
            self.line,
            self.lines,
            self.action,
            self.target,
            whole_hand=self.whole_hand,
            drops_spill=self.drops_spill,
        )


@dataclass(frozen=True, slots=True)
class TapRows:
    """Holds one tap's rows, with the ledger that they lead to."""

    rows: Sequence[NewRow]
    ledger: Ledger
    scorer: Scorer


def open_sheet(match: Match) -> Sheet:
    """Returns the sheet of the pairs that are seated now, and stores it if it is new."""
    summary = summary_of(match)
    if not summary.is_draft and (sheet := sheet_of(summary)):
        sheet.tournament = match.tournament
        return sheet
    with _locked_match(match) as reading:
        return reading.sheet


def enter(sheet: Sheet, tap: Tap, scorer: Scorer, consent: Consent = NO_CONSENT) -> SheetReading:
    """Takes one tap. Raises `Refusal` for what the rules do not take, and `Problem` for the rest."""
    with locked(sheet) as reading:
        return _enter(reading, tap, scorer, consent)


def enter_in_match(match: Match, tap: Tap, scorer: Scorer, consent: Consent = NO_CONSENT) -> SheetReading:
    """Does `open_sheet` and `enter` at once, so that it reads the match and waits for the disk only once."""
    with _locked_match(match) as reading:
        return _enter(reading, tap, scorer, consent)


def correct(sheet: Sheet, correction: Correction, scorer: Scorer, consent: Consent = NO_CONSENT) -> SheetReading:
    """Voids, amends or inserts an entry or a whole hand.

    One write, so that the match never passes through "no winner" on the way. Also raises `LaterEntryRefused`.
    """
    with locked(sheet) as reading:
        if was_taken(reading.sheet, correction.id):
            return reading
        check_writable(reading, scorer)
        writing = _writing(reading, correction.id, rows_correcting(reading, correction), scorer)
        audit_correction(reading, scorer)
        return append(reading, [writing], consent)


def audit_correction(reading: SheetReading, scorer: Scorer) -> None:
    if reading.summary and reading.sheet.tournament:
        audit(reading.sheet.tournament, scorer.name, "entry_corrected", match=str(reading.summary))


def confirm_result(sheet: Sheet, position: int | None, actor: str, *, overlooks_dispute: bool = False) -> None:
    """Confirms the result that the players kept, as it stood at `position`.

    With `overlooks_dispute` the desk's page showed no dispute, so one that has arisen since stops it.
    """
    with locked(sheet) as reading:
        sheet = reading.sheet
        if not (sheet.match and reading.summary and reading.summary.awaits_confirmation):
            raise Conflict("nothing_to_confirm", _("That match has no result waiting to be confirmed."))
        check_seen(position, reading.ledger.length, WRITTEN_SINCE)
        if overlooks_dispute and sheet.match.dispute:
            message = _("A pair has just disputed that result, so it was not confirmed. %(dispute)s")
            raise Stale(message % {"dispute": sheet.match.dispute})
        Sheet.objects.filter(pk=sheet.pk).update(kept_by_players=False)
        report(sheet.match, Report.of(reading.state))
        audit(sheet.match.tournament, actor, "result_confirmed", match=str(reading.summary))


@contextmanager
def locked(sheet: Sheet) -> Iterator[SheetReading]:
    """Takes the lock, and yields the sheet as it stands once nobody else can write to it."""
    with tournament_lock(sheet.tournament, score_only=True) if sheet.tournament else write_lock():
        if not sheet.tournament:
            Sheet.objects.filter(pk=sheet.pk).update(length=F("length"))  # a friendly has no tournament to lock
        yield read_sheet(first_or_404(sheets_with_id(sheet.pk)))


def rows_correcting(reading: SheetReading, correction: Correction) -> list[NewRow]:
    ledger = reading.ledger
    check_seen(correction.position, ledger.length, WRITTEN_SINCE)
    if correction.target not in ledger.origins:
        raise Conflict("no_such_entry", _("That entry is no longer in force."))
    check_length(correction.line, *correction.lines)
    check_room(ledger.length + len(correction.lines))
    return rows_of(ledger, correction.as_tap, partial(stored_rows, reading.sheet))


@contextmanager
def _locked_match(match: Match) -> Iterator[SheetReading]:
    """Does what `locked` does, for the sheet of the pairs that are seated now. It stores the sheet if it is new."""
    with tournament_lock(match.tournament, score_only=True):
        reading = read_match(first_or_404(matches_with_id(match.pk)))
        summary = reading.summary
        if not summary or summary.is_draft or not (summary.a.entrant_id and summary.b.entrant_id):
            raise Conflict("not_ready", _("That match cannot be scored until both of its pairs are known."))
        if reading.sheet.pk is None:
            insert_row(reading.sheet)
        yield reading


def _enter(reading: SheetReading, tap: Tap, scorer: Scorer, consent: Consent) -> SheetReading:
    if was_taken(reading.sheet, tap.id):
        return reading
    if not tap.replaces_walkover:
        check_writable(reading, scorer)
    if tap.device:
        hold(reading, tap.device, scorer)
    check_seen(tap.position, reading.ledger.length, WRITTEN_SINCE)
    check_seen(tap.after, reading.ledger.head, WRITTEN_SINCE)
    check_length(*tap.lines)
    if tap.is_shorthand:
        rows = rows_of(reading.ledger, QueuedTap(tap.id, tap.lines[0]), partial(stored_rows, reading.sheet))
    else:
        rows = [(Action.ENTER.value, None, str(parse(reading.state.rules, line))) for line in tap.lines]
    return append(reading, [_writing(reading, tap.id, rows, scorer)], consent)


def _writing(reading: SheetReading, client_id: str, rows: Sequence[NewRow], scorer: Scorer) -> TapRows:
    check_room(reading.ledger.length + len(rows))
    return TapRows(rows, reading.ledger.following((*row, client_id) for row in rows), scorer)


def append(reading: SheetReading, writings: Sequence[TapRows], consent: Consent = NO_CONSENT) -> SheetReading:
    """Stores rows that the engine has taken. The match is told once, of where they lead. Call it under `locked`."""
    sheet, ledger, is_organizer = reading.sheet, reading.ledger, all(each.scorer.is_organizer for each in writings)
    changes_winner = reading.state.is_over and writings[-1].ledger.state.winner != reading.state.winner
    if reading.summary and changes_winner and not is_organizer:
        check_nothing_rests_on(reading.summary)
    for writing in writings:
        if reading.summary and writing.scorer.is_player and _adds_a_warning(ledger, writing.ledger):
            raise Conflict("judges_only", _("Only a judge or the desk can warn a pair."))  # other judges would see it
        for position, (action, target, line) in enumerate(writing.rows, ledger.length + 1):
            details = {"action": action, "target": target, "line": line, "author": writing.scorer.name}
            insert_row(LogEntry(sheet=sheet, position=position, client_id=writing.ledger.head, **details))
        note_writer(
            sheet, writing.scorer, only_undoes=all(line == str(UNDO) for _action, _target, line in writing.rows)
        )
        ledger = writing.ledger
    sheet.options, sheet.length = dict(ledger.state.rules.options), ledger.length
    sheet.agreed_options = {name: value for name, value in sheet.agreed_options.items() if sheet.options[name] == value}
    sheet.tallies = tallies_of(ledger.state) if ledger.state.is_over else None
    if not ledger.state.is_over or Report.of(ledger.state) != Report.of(reading.state):
        sheet.vouched_by = (ledger.state.is_over and side_of_pair(sheet, writings[-1].scorer.pair)) or ""
    save_fields(
        sheet, "options", "agreed_options", "length", "kept_by_players", "vouched_by", "tallies", *HOLDER_FIELDS
    )
    if not (sheet.match and reading.summary):
        return SheetReading(sheet, None, ledger)
    if ledger.state.warnings != reading.state.warnings:  # the desk and other tablets show them
        mark_outline_changed(sheet.match.tournament_id)
    latest = Report.of(ledger.state, unconfirmed=sheet.kept_by_players)
    report(sheet.match, latest, consent if is_organizer else NO_CONSENT)
    return SheetReading(sheet, summary_of(sheet.match), ledger)


def _adds_a_warning(before: Ledger, after: Ledger) -> bool:
    return bool(Counter(after.state.warnings) - Counter(before.state.warnings))


def note_writer(sheet: Sheet, scorer: Scorer, *, only_undoes: bool = False) -> None:
    """Records, for the caller to store, that players or a judge wrote on a sheet."""
    if scorer.is_player:
        sheet.kept_by_players = True  # whoever writes next, only Confirm makes it count
        sheet.keeper = "" if sheet.keeper == Sheet.Keeper.JUDGE else sheet.keeper  # nothing of the judge's was left
    elif not (sheet.keeper or only_undoes):
        sheet.keeper = Sheet.Keeper.JUDGE


def hold(reading: SheetReading, device: str, scorer: Scorer) -> None:
    """Makes a tablet the sheet's holder, which `append` stores, unless it must take over first."""
    sheet = reading.sheet
    if reading.needs_take_over(device, scorer):
        raise Conflict("other_tablet", hold_text(sheet, scorer))
    sheet.holder, sheet.holder_name, sheet.last_contact = device, scorer.name, timezone.now()


def check_room(length: int) -> None:
    if length > MAX_ENTRIES:
        raise Problem("too_many_entries", _("A match holds at most %(limit)s entries.") % {"limit": MAX_ENTRIES})


def was_taken(sheet: Sheet, client_id: str) -> bool:
    return bool(sheet.length and _rows_with_id(sheet.pk, client_id))


@prepared
def _rows_with_id(sheet: int, client_id: str) -> QuerySet[LogEntry, tuple[int]]:
    return LogEntry.objects.filter(sheet=sheet, client_id=client_id).order_by().values_list("pk")


def check_writable(reading: SheetReading, scorer: Scorer) -> None:
    if reading.is_superseded:
        raise Stale(_("The draw has changed: this sheet is no longer that of a match to be played."))
    summary = reading.summary
    if summary is None or not summary.is_done:
        if reading.is_closed_to(scorer):
            raise Conflict("reported", _("A result has been reported already. Confirm it, or say what is wrong."))
        if scorer.is_player and reading.is_judged:
            raise judged()
        return
    if reading.is_given_up:
        raise Conflict("withdrawn", _("A pair has withdrawn, so this match is a walkover."))
    if scorer.is_player:
        raise Forbidden("confirmed", _("The desk has confirmed this result. Ask there to change it."))


def check_length(*lines: str) -> None:
    if any(len(line) > MAX_LINE for line in lines):
        raise Problem("too_long", _("An entry holds at most %(limit)s characters.") % {"limit": MAX_LINE})


def judged() -> Conflict:
    message = _("A judge is scoring this match. To write on it, take it over on its scoreboard: the judge is told.")
    return Conflict("other_tablet", message)
