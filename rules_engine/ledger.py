"""Folds a log's rows, corrections included, into the entries in force."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules_engine.acta import entries_in_force
from rules_engine.entries import UNDO, Entry
from rules_engine.errors import Refusal
from rules_engine.match import State, apply, parse, start
from rules_engine.options import Rules
from rules_engine.words import Words


class Action(StrEnum):
    ENTER = "enter"
    VOID = "void"
    AMEND = "amend"
    INSERT = "insert"  # before its target


class LaterEntryRefused(Exception):
    """A correction that is legal itself, but after which a later entry would not be."""

    def __init__(self, number: int, entry: Entry, refusal: Refusal) -> None:
        super().__init__(number, entry, refusal)
        self.number = number  # among the entries in force before the correction, from 1
        self.entry = entry
        self.refusal = refusal

    def message(self, words: Words) -> str:
        params = {"number": self.number, "entry": words.entry_label(self.entry), "why": words.refusal(self.refusal)}
        return words.gettext("Entry %(number)s (%(entry)s) would no longer be legal. %(why)s") % params


@dataclass(frozen=True, slots=True)
class Ledger:
    state: State
    origins: tuple[int, ...] = ()  # for each entry in force, the position of the row that wrote it
    length: int = 0
    head: str = ""  # the client id of the last row
    has_ever_ended: bool = False  # even if a later row reopened the match

    def after(self, action: str, target: int | None, line: str, client_id: str) -> "Ledger":
        """The ledger with one more row. Raises `Refusal` or `LaterEntryRefused`."""
        position = self.length + 1
        entry = None if action == Action.VOID else parse(self.state.rules, line)
        if entry and action == Action.ENTER:
            origins = self.origins[:-1] if entry == UNDO else (*self.origins, position)
            state = apply(self.state, entry)
        else:
            place = self.origins.index(target)
            kept_from = place if action == Action.INSERT else place + 1
            origins = (*self.origins[:place], *([position] if entry else []), *self.origins[kept_from:])
            state = self._replayed(place, entry, kept_from)
        return Ledger(state, origins, position, client_id, self.has_ever_ended or state.is_over)

    def _replayed(self, place: int, entry: Entry | None, kept_from: int) -> State:
        state = self.state
        for _ in self.origins[place:]:
            state = apply(state, UNDO)
        if entry:
            state = apply(state, entry)
        for number, later in enumerate(entries_in_force(self.state)[kept_from:], kept_from + 1):
            try:
                state = apply(state, later)
            except Refusal as refusal:
                raise LaterEntryRefused(number, later, refusal) from refusal
        return state


def fold(rules: Rules, rows: Iterable[tuple[str, int | None, str, str]]) -> Ledger:
    """Replays rows of (action, target, line, client id) from the start."""
    ledger = Ledger(start(rules))
    for row in rows:
        ledger = ledger.after(*row)
    return ledger
