"""Folds a log's rows, corrections included, into the entries in force."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from rules_engine.acta import entries_in_force
from rules_engine.entries import UNDO, Entry
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.match import State, apply, parse, start
from rules_engine.options import Rules
from rules_engine.words import Words

FinishedGame = tuple[int, int, bool]  # each side's points, and whether a sanction gave it
Row = tuple[str, int | None, str, str]  # action, target, line, client id


class Action(StrEnum):
    ENTER = "enter"
    VOID = "void"
    AMEND = "amend"
    INSERT = "insert"  # before its target


class LaterEntryRefused(Exception):
    """Reports a correction that is legal itself, but after which a later entry would not be."""

    def __init__(self, number: int, entry: Entry, refusal: Refusal) -> None:
        super().__init__(number, entry, refusal)
        self.number = number  # among the entries in force before the correction, from 1
        self.entry = entry
        self.refusal = refusal

    def message(self, words: Words) -> str:
        params = {"number": self.number, "entry": words.entry_label(self.entry), "why": words.refusal(self.refusal)}
        return words.gettext("Entry %(number)s (%(entry)s) would no longer be legal. %(why)s") % params


class PlacedEntry(NamedTuple):
    """Holds an entry in force, as a correction leaves it."""

    origin: int
    entry: Entry
    place: int | None  # among the entries before the correction, from 0. None if the correction wrote it


@dataclass(frozen=True, slots=True)
class Ledger:
    state: State
    origins: tuple[int, ...] = ()  # for each entry in force, the position of the row that wrote it
    length: int = 0
    head: str = ""  # the client id of the last row

    def after(self, action: str, target: int | None, line: str, client_id: str) -> "Ledger":
        """Returns the ledger with one more row. Raises `Refusal` or `LaterEntryRefused`."""
        return self.following([(action, target, line, client_id)])

    def following(self, rows: Iterable[Row]) -> "Ledger":
        """Returns the ledger with more rows, which must not stop partway through a correction."""
        ledger = self
        for step in steps_of(rows):
            ledger = ledger._entering(step[0]) if step[0][0] == Action.ENTER else ledger._correcting(step)
        return ledger

    def edited(self, rows: Sequence[Row]) -> tuple[State, list[PlacedEntry]]:
        """Returns the state before the first entry that a correction touches, and its entries from there, unchecked."""
        first = min(self.origins.index(target) for _action, target, _line, _id in rows)
        in_force = zip(self.origins, entries_in_force(self.state), range(len(self.origins)), strict=True)
        entries = [PlacedEntry(*each) for each in in_force][first:]
        for position, (action, target, line, _id) in enumerate(rows, self.length + 1):
            at = [each.origin for each in entries].index(target or 0)
            written = [] if action == Action.VOID else [PlacedEntry(position, parse(self.state.rules, line), None)]
            entries[at : at + (action != Action.INSERT)] = written
        return self.before(first), entries

    def before(self, place: int) -> State:
        """Returns the state that the entry in that place met."""
        state = self.state
        for _ in self.origins[place:]:
            state = apply(state, UNDO)
        return state

    def _entering(self, row: Row) -> "Ledger":
        entry, position = parse(self.state.rules, row[2]), self.length + 1
        origins = self.origins[:-1] if entry == UNDO else (*self.origins, position)
        return self._with(apply(self.state, entry), origins, [row])

    def _correcting(self, rows: Sequence[Row]) -> "Ledger":
        state, entries = self.edited(rows)
        untouched = self.origins[: sum(1 for _ in state.history())]
        for _origin, entry, place in entries:
            try:
                state = apply(state, entry)
            except Refusal as refusal:
                if place is None:
                    raise
                raise LaterEntryRefused(place + 1, entry, refusal) from refusal
        return self._with(state, (*untouched, *(each.origin for each in entries)), rows)

    def _with(self, state: State, origins: tuple[int, ...], rows: Sequence[Row]) -> "Ledger":
        return Ledger(state, origins, self.length + len(rows), rows[0][3])


def steps_of(rows: Iterable[Row]) -> Iterator[Sequence[Row]]:
    """Yields the rows that are replayed together: an entry alone, and all those of one correction at once.

    Halfway through changing a hand, the entries need not be legal.
    """
    for (corrects, _id), run in groupby(rows, lambda row: (row[0] != Action.ENTER, row[3])):
        if corrects:
            yield list(run)
        else:
            yield from ([row] for row in run)


def fold(rules: Rules, rows: Iterable[Row]) -> Ledger:
    """Replays rows from the start."""
    return Ledger(start(rules)).following(rows)


def game_scores(logs: Iterable[tuple[str, dict[str, str], int, Sequence[Row]]]) -> list[list[FinishedGame]]:
    """Returns the finished games of each log, which comes after its game, its options and its rules' version."""
    ledgers = (fold(GAMES[game].rules(options=options, version=version), rows) for game, options, version, rows in logs)
    return [_finished_games(ledger.state) for ledger in ledgers]


def _finished_games(state: State) -> list[FinishedGame]:
    given = {len(after.results) for entry, after in state.history() if entry.verb == "sancion"}
    return [(*game.score, number in given) for number, game in enumerate(state.results, 1)]
