"""A log as people read it: what is in force, and what was replaced, by whom and when."""

from dataclasses import dataclass

from rules_engine.entries import UNDO, Entry
from rules_engine.match import parse
from scoring.ledger import Action
from scoring.models import LogEntry
from scoring.selectors.sheets import SheetReading


@dataclass(frozen=True, slots=True)
class Change:
    row: LogEntry
    old: Entry | None  # what it voided, undid or replaced
    new: Entry | None


def changes_in(reading: SheetReading, rows: list[LogEntry]) -> list[Change]:
    """Every undo and correction, oldest first."""
    written = {row.position: parse(reading.state.rules, row.line) for row in rows if row.line}
    in_force: list[int] = []
    changes = []
    for row in rows:
        new = written.get(row.position)
        if row.target is None and new != UNDO:
            in_force.append(row.position)
        elif row.target is None:
            changes.append(Change(row, written[in_force.pop()], None))
        else:
            place, replaces = in_force.index(row.target), row.action != Action.INSERT
            in_force[place : place + replaces] = [row.position] if new else []
            changes.append(Change(row, written[row.target] if replaces else None, new))
    return changes
