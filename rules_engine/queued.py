"""Defines taps as a tablet queues them, and the rows that each adds to a log.

The tablet and the server both go through `take`, so they cannot disagree on what a tap is worth.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules_engine.corrections import hand_rows, not_an_undo, spill_of
from rules_engine.entries import UNDO
from rules_engine.ledger import Action, Ledger
from rules_engine.match import State, expand, parse
from rules_engine.taps import NewRow, StoredRow, rows_undoing_last_tap
from rules_engine.words import Words

ReadLog = Callable[[], Sequence[StoredRow]]  # few taps need the rows, so they are read only then


@dataclass(frozen=True, slots=True)
class QueuedTap:
    id: str
    line: str = ""  # it may be a shorthand
    lines: Sequence[str] = ()  # or else these entries, just as they are
    action: str = Action.ENTER
    target: int = 0  # of a correction: the position of the row that wrote the entry
    was: str = ""  # and that entry
    game: int = 0  # the one being played on the judge's screen, from 1
    seen: str = ""  # `score_text` what the judge was shown after it
    whole_hand: bool = False  # a correction is of its target's hand
    drops_spill: bool = False  # and takes out the plays of a game that it ends sooner

    @classmethod
    def of(cls, values: dict[str, Any]) -> "QueuedTap":
        return cls(**{name: values[name] for name in cls.__slots__ if values.get(name)})

    @property
    def is_plain(self) -> bool:
        return self.action == Action.ENTER and not self.lines


class Doubt(Exception):
    """Reports a tap that is legal, but would not do what its judge had reason to think."""

    OTHER_GAME, OTHER_SCORE, OTHER_ENTRY = "other_game", "other_score", "no_such_entry"

    def __init__(self, code: str, state: State, meant: int | str = "") -> None:
        super().__init__(code)
        self.code = code
        self.state = state  # in which it would land, or that it would leave
        self.meant = meant  # the game, or the score

    def message(self, words: Words) -> str:
        _ = words.gettext
        if isinstance(self.meant, int):
            games = {"meant": words.numbered_game(self.meant), "now": words.numbered_game(game_of(self.state))}
            return _("%(meant)s had ended before this tap, so it would count in %(now)s.") % games
        if self.code == self.OTHER_ENTRY:
            return _("That entry is no longer in force.")
        params = {"meant": self.meant, "now": score_text(self.state)}
        return _("After this tap the tablet showed %(meant)s, but it now gives %(now)s.") % params


def game_of(state: State) -> int:
    return len(state.results) + 1


def score_text(state: State) -> str:
    return "{}-{} ({}-{})".format(*state.score, *state.games)


def take(ledger: Ledger, tap: QueuedTap, log: ReadLog, first_game: int) -> tuple[Ledger, list[NewRow]]:
    """Returns the ledger after a tap, and the rows that it wrote. Raises `Refusal`, `LaterEntryRefused` or `Doubt`.

    A tap of 0.1.0 names no game. Its screen stood still while it waited, in `first_game`.
    """
    before, rows = ledger.state, rows_of(ledger, tap, log)
    ledger = ledger.following((*row, tap.id) for row in rows)
    meant = tap.game or first_game
    if tap.is_plain and game_of(before) > meant and not _only_takes_back(before, tap):
        raise Doubt(Doubt.OTHER_GAME, before, meant)
    if tap.seen not in ("", score_text(ledger.state)):
        raise Doubt(Doubt.OTHER_SCORE, ledger.state, tap.seen)
    return ledger, rows


def rows_of(ledger: Ledger, tap: QueuedTap, log: ReadLog) -> list[NewRow]:
    state = ledger.state
    if tap.action != Action.ENTER:
        if tap.target not in ledger.origins or tap.was not in ("", tap.was and log()[tap.target - 1].line):
            raise Doubt(Doubt.OTHER_ENTRY, state)
        rows = correcting_rows(ledger, tap)
        return [*rows, *spill_of(ledger, rows).rows] if tap.drops_spill else rows
    entries = [parse(state.rules, line) for line in tap.lines] or expand(state, tap.line)
    if tap.is_plain and entries == [UNDO]:
        return rows_undoing_last_tap(ledger, log())
    return [(Action.ENTER.value, None, str(entry)) for entry in entries]


def correcting_rows(ledger: Ledger, tap: QueuedTap) -> list[NewRow]:
    """Returns a correction's own rows, without those that drop its spill."""
    if tap.whole_hand:
        return hand_rows(ledger, tap.action, tap.target, tap.lines or [tap.line])
    return [correcting_row(ledger.state, tap.action, tap.target, tap.line)]


def correcting_row(state: State, action: str, target: int, line: str) -> NewRow:
    return action, target, "" if action == Action.VOID else str(not_an_undo(parse(state.rules, line)))


def _only_takes_back(state: State, tap: QueuedTap) -> bool:
    return expand(state, tap.line)[0] == UNDO
