"""Reads a log as the taps that wrote it, so that Undo can take back one whole tap.

A tap may void entries before it writes its own, as a veo does with its caller's play. Undoing that tap enters them
again, each in a row whose target is the row that it restores.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from rules_engine.entries import UNDO
from rules_engine.ledger import Action, Ledger
from rules_engine.match import attempt, parse

TABLET_ID_PREFIX = "tap-"

NewRow = tuple[str, int | None, str]  # action, target, line


class StoredRow(NamedTuple):
    action: str
    target: int | None
    line: str
    client_id: str

    @property
    def restores(self) -> int | None:
        return self.target if self.action == Action.ENTER else None

    @property
    def is_from_a_tablet(self) -> bool:
        return self.client_id.startswith(TABLET_ID_PREFIX)


def rows_undoing_last_tap(ledger: Ledger, log: Sequence[StoredRow]) -> list[NewRow]:
    """Returns the rows that undo the last tap. What did not come from a tablet is undone an entry at a time."""
    undo: NewRow = (Action.ENTER.value, None, str(UNDO))
    writers = [_first_written(log, position) for position in ledger.origins]
    if not (writers and writers[-1].is_from_a_tablet):
        return [undo]
    tap = writers[-1].client_id
    count = len(list(takewhile(lambda row: row.client_id == tap, reversed(writers))))
    voided = [entry for position, entry in undone_by(log).items() if log[position - 1].client_id == tap][::-1]
    entries = [parse(ledger.state.rules, log[position - 1].line) for position in voided]
    # A correction since then may have split the tap, or left no place for what it voided.
    if any(row.client_id == tap for row in writers[:-count]) or not attempt(ledger.state, [UNDO] * count + entries):
        voided = []
    return [undo] * count + [(Action.ENTER.value, position, log[position - 1].line) for position in voided]


def undone_by(log: Sequence[StoredRow]) -> dict[int, int]:
    """Maps each undo's position to that of the entry which it voided."""
    in_force: list[int] = []
    undone = {}
    for position, row in enumerate(log, 1):
        if row.action != Action.ENTER and row.target:
            place = in_force.index(row.target)
            in_force[place : place + (row.action != Action.INSERT)] = [position] if row.line else []
        elif row.line == str(UNDO):
            undone[position] = in_force.pop()
        else:
            in_force.append(position)
    return undone


def lasting_undos(log: Sequence[StoredRow]) -> dict[int, int]:
    """Returns `undone_by`, less the undos whose entry came back: restored by Undo, or only moved by the tap that voided
    it.
    """
    restored = {row.restores for row in log}
    written = {(row.client_id, row.line) for row in log if row.is_from_a_tablet and not row.restores}
    return {
        position: entry
        for position, entry in undone_by(log).items()
        if entry not in restored and (log[position - 1].client_id, log[entry - 1].line) not in written
    }


def _first_written(log: Sequence[StoredRow], position: int) -> StoredRow:
    """Returns the row that first wrote an entry, since a restored entry still belongs to that tap."""
    row = log[position - 1]
    while row.restores:
        row = log[row.restores - 1]
    return row
