"""Reads score sheets, and replays their logs."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

import orjson
from django.db.models import QuerySet
from django.utils import timezone

from rules_engine.acta import write_acta
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.ledger import Ledger, fold
from rules_engine.match import State, start
from rules_engine.options import Rules
from rules_engine.sides import Side
from rules_engine.taps import StoredRow
from rules_engine.words import Names, Words
from scoring.models import LogEntry, Sheet
from scoring.sheets.words import walkover_text
from tournament.accounts.selectors import Scorer
from tournament.core.cache import MemoryCache
from tournament.core.selectors.prepared import first, prepared
from tournament.core.words.games import game_words
from tournament.core.words.pairs import with_number
from tournament.matches.selectors.matches import summary_of
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Match, Tournament
from tournament.rosters.names import pair_key

BYTES_AN_ENTRY = 800  # of a replayed log, in which each state points to the one before
HOLD_WITHOUT_ENTRIES = timedelta(seconds=30)


# Spares replaying a long log at each tap. The log is the only source: what is cached is checked against it.
_ledgers: MemoryCache[tuple[Ledger, datetime]] = MemoryCache(megabytes=32)


@dataclass(frozen=True, slots=True)
class SheetReading:
    """Holds a sheet as it was read.

    `summary` is None for a friendly, and for a sheet whose match is gone or was reseated.
    """

    sheet: Sheet
    summary: MatchSummary | None
    ledger: Ledger

    @property
    def state(self) -> State:
        return self.ledger.state

    @property
    def names(self) -> Names:
        if not self.summary:
            return {Side.A: self.sheet.name_a, Side.B: self.sheet.name_b}
        a, b = self.summary.as_played().seats
        are_namesakes = a.name and b.name and pair_key(a.name) == pair_key(b.name)
        return {seat.side: with_number(seat) if are_namesakes else str(seat) for seat in (a, b)}

    @property
    def words(self) -> Words:
        return game_words(self.state.rules.game, self.names).under(self.state.rules)

    @property
    def game_name(self) -> str:
        """Returns the name of the running game, such as "Chica 2"."""
        return self.words.numbered_game(len(self.state.results) + 1)

    @property
    def is_superseded(self) -> bool:
        return self.sheet.tournament_id is not None and self.summary is None

    @property
    def is_given_up(self) -> bool:
        return self.summary is not None and self.summary.is_given_up(log_is_over=self.state.is_over)

    @property
    def terms(self) -> str:
        """Returns a digest of who plays and by what rules, for a tap to say which it was made under."""
        sheet, rules = self.sheet, self.state.rules
        names = [seat.name for seat in self.summary.as_played().seats] if self.summary else [sheet.name_a, sheet.name_b]
        return digest([names, GAMES[rules.game].stamped_options(rules), rules.version, sheet.agreed_text])

    def is_reported_against(self, pair: int | None) -> bool:
        """Returns whether that pair's rival has reported the result, which it can then only confirm or dispute."""
        side = side_of_pair(self.sheet, pair)
        return side is not None and self.sheet.vouched_by.startswith(side.rival)

    @property
    def is_judged(self) -> bool:
        """Returns whether it has what a judge or the desk wrote, which players change only after a take-over."""
        return self.sheet.keeper == Sheet.Keeper.JUDGE and bool(self.ledger.origins or self.sheet.agreed_at)

    @property
    def was_taken_by_players(self) -> bool:
        """Returns whether its judge has yet to be told that players took it over. Confirming the result ends that."""
        return self.sheet.keeper == Sheet.Keeper.TAKEN and not (self.summary and self.summary.is_done)

    def is_closed_to(self, scorer: Scorer) -> bool:
        """Returns whether these players can no longer write on it: its result counts, or is a judge's or a rival's."""
        is_settled = bool(self.summary and self.summary.is_done) or (self.is_judged and self.state.is_over)
        return (scorer.is_player and is_settled) or self.is_reported_against(scorer.pair)

    def would_change_hands(self, scorer: Scorer) -> bool:
        """Returns whether that scorer would take it from a judge for players, or back."""
        return self.is_judged if scorer.is_player else self.was_taken_by_players

    def needs_take_over(self, device: str, scorer: Scorer) -> bool:
        return self.would_change_hands(scorer) or self.is_held_by_another(device)

    def is_held_by_another(self, device: str) -> bool:
        """Returns whether another tablet is scoring it.

        A tablet that has entries may be offline with more. One that only looked soon lets go.
        """
        sheet = self.sheet
        if sheet.holder in ("", device) or self.state.is_over or not sheet.last_contact:
            return False
        return self.ledger.length > 0 or timezone.now() - sheet.last_contact < HOLD_WITHOUT_ENTRIES


def digest(values: object) -> str:
    written = orjson.dumps(values, option=orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS)
    return hashlib.blake2s(written, digest_size=6).hexdigest()


def seating_of(summary: MatchSummary) -> str:
    return seating_key(summary.a.number, summary.b.number, summary.voidings)


def seating_key(number_a: int | None, number_b: int | None, voidings: int) -> str:
    """Returns a sheet's key.

    It is stored on each sheet and in exports, so its form cannot change without a migration.
    """
    return f"{number_a}-{number_b}-{voidings}"


def pairs_on(sheet: Sheet) -> list[int]:
    """Returns the numbers of a tournament sheet's two pairs."""
    return [int(number) for number in sheet.seating.split("-")[:2]]


def side_of_pair(sheet: Sheet, number: int | None) -> Side | None:
    """Returns the side on which that pair sits on a sheet, if it does."""
    seated = dict(zip(sheet.seating.split("-"), Side, strict=False))
    return seated.get(str(number)) if number else None


def with_matches(sheets: QuerySet[Sheet]) -> QuerySet[Sheet]:
    return sheets.select_related("tournament", "match__stage", "match__table")


@prepared
def sheets_with_id(sheet: int) -> QuerySet[Sheet]:
    return with_matches(Sheet.objects.filter(pk=sheet))


def sheet_with_key(key: UUID) -> Sheet | None:
    return first(_sheets_with_key(key.hex))  # SQLite stores it so, and PostgreSQL reads it so too


@prepared
def _sheets_with_key(key: str) -> QuerySet[Sheet]:
    return with_matches(Sheet.objects.filter(key=key))


def sheet_of(summary: MatchSummary) -> Sheet | None:
    """Returns the sheet of the pairs that are seated now, if it has been opened."""
    return first(_seated_sheets(summary.id, seating_of(summary)))


@prepared
def _seated_sheets(match: int, seating: str) -> QuerySet[Sheet]:
    return Sheet.objects.filter(match=match, seating=seating)


def read_sheet(sheet: Sheet, summary: MatchSummary | None = None) -> SheetReading:
    if match := sheet.match:
        if sheet.tournament:
            match.tournament = match.stage.tournament = sheet.tournament  # one row, read once
        summary = summary or summary_of(match)
    return SheetReading(sheet, summary if summary and seating_of(summary) == sheet.seating else None, ledger_of(sheet))


def read_match(match: Match) -> SheetReading:
    """Reads the sheet of the pairs seated in a match.

    A match that nobody has opened reads as an empty, unsaved sheet.
    """
    match.stage.tournament = match.tournament
    summary = summary_of(match)
    sheet = sheet_of(summary) or blank_sheet(match, summary)
    sheet.match, sheet.tournament = match, match.tournament
    return read_sheet(sheet, summary)


def blank_sheet(match: Match, summary: MatchSummary) -> Sheet:
    tournament = match.tournament
    names = {"name_a": str(summary.a), "name_b": str(summary.b)}
    return Sheet(tournament=tournament, match=match, seating=seating_of(summary), game=tournament.game, **names)


def current_sheets(tournament: Tournament, summaries: Sequence[MatchSummary]) -> dict[int, Sheet]:
    """Returns the sheets of the pairs that are seated now, by match id, for the matches that have one."""
    seatings = {summary.id: seating_of(summary) for summary in summaries}
    sheets = tournament.sheets.filter(match__in=seatings) if len(summaries) < 500 else tournament.sheets.all()
    return {
        sheet.match_id: sheet for sheet in sheets if sheet.match_id and seatings.get(sheet.match_id) == sheet.seating
    }


def rules_of(sheet: Sheet) -> Rules:
    """Returns a sheet's rules, under the version that it began with."""
    rules = partial(GAMES[sheet.game].rules, version=sheet.rules_version)
    if sheet.length:
        return rules(options=sheet.options)
    usual = rules_before_agreement(sheet)
    try:
        return rules(options={**usual.options, **sheet.agreed_options})
    except Refusal:  # the organizer has since set a rule that the agreement contradicts
        return rules(options=usual.options)


def rules_in_play(tournament: Tournament, summaries: Sequence[MatchSummary]) -> dict[int, Rules]:
    """Returns the rules of the matches that have an entry, by id.

    What the pairs agreed counts, and a setting changed since does not.
    """
    return {match: rules_of(sheet) for match, sheet in current_sheets(tournament, summaries).items() if sheet.length}


def rules_before_agreement(sheet: Sheet) -> Rules:
    """Returns the rules of a sheet with no entry yet: its match's, or those that a friendly was started with."""
    return sheet.match.rules if sheet.match else GAMES[sheet.game].rules(options=sheet.options)


def ledger_of(sheet: Sheet) -> Ledger:
    if not sheet.length:
        return Ledger(start(rules_of(sheet)))
    ledger, written_at = _ledgers.get(sheet.key) or (None, None)
    if ledger and ledger.state.rules != rules_of(sheet):  # agreed since, before any play
        ledger = None
    rows = _log_rows(sheet.pk, ledger.length, sheet.length) if ledger else []
    if ledger and rows and rows[0][3:] == (ledger.head, written_at):  # not so after a rollback or a restore
        ledger = ledger.following(row[:4] for row in rows[1:])
    else:
        rows = _log_rows(sheet.pk, 1, sheet.length)
        ledger = fold(rules_of(sheet), (row[:4] for row in rows))
    _ledgers.set(sheet.key, (ledger, rows[-1][4]), (ledger.length + 5) * BYTES_AN_ENTRY)
    return ledger


def stored_rows(sheet: Sheet, first_position: int = 1) -> list[StoredRow]:
    return [StoredRow(*row[:4]) for row in _log_rows(sheet.pk, first_position, sheet.length)]


@prepared
def _log_rows(sheet: int, first_position: int, last_position: int) -> QuerySet[LogEntry, tuple[Any, ...]]:
    log = LogEntry.objects.filter(sheet=sheet, position__gte=first_position, position__lte=last_position)
    return log.values_list("action", "target", "line", "client_id", "created_at")


@prepared
def _authors(sheet: int) -> QuerySet[LogEntry, tuple[str, datetime]]:
    return LogEntry.objects.filter(sheet=sheet).values_list("author", "created_at")


def acta_details(reading: SheetReading) -> dict[str, str]:
    """Returns the headers of an acta that no entry changes."""
    sheet = reading.sheet
    event = [sheet.tournament.name if sheet.tournament else "", reading.summary.title if reading.summary else ""]
    agreed = [*(f"{name} = {value}" for name, value in sheet.agreed_options.items()), sheet.agreed_text]
    return {"event": " · ".join(filter(None, event)), "agreed": "; ".join(filter(None, agreed))}


def acta_of(reading: SheetReading, sign: Callable[[str], str] = str) -> str:
    sheet = reading.sheet
    details = {side.value: name for side, name in reading.names.items()} | acta_details(reading)
    if sheet.length:
        rows = _authors(sheet.pk)
        details["judge"] = ", ".join(dict.fromkeys(sign(author) for author, _ in rows if author))
        details["date"] = timezone.localdate(
            rows[0][1], sheet.tournament.zone if sheet.tournament else None
        ).isoformat()
    acta = write_acta(reading.state, details)
    if reading.summary and reading.is_given_up:  # no entry says so, since a withdrawal can be undone
        acta += f"# {walkover_text(reading.summary.as_played())}\n"
    return acta
