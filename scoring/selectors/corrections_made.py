"""Every row of a log that took something back or changed it."""

from dataclasses import dataclass
from datetime import datetime

from rules_engine.match import parse
from scoring.ledger import Action
from scoring.selectors.sheets import SheetReading
from scoring.taps import StoredRow, lasting_undos
from scoring.wording.entries import entry_label

UNDONE = "undo"


@dataclass(frozen=True, slots=True)
class CorrectionMade:
    action: str
    author: str
    made_at: datetime
    old: str  # for an insertion, the entry that it went before
    new: str


def corrections_made(reading: SheetReading) -> list[CorrectionMade]:
    """The newest first."""
    ledger = reading.ledger
    if ledger.length == len(ledger.origins) and ledger.origins == tuple(sorted(ledger.origins)):
        return []  # every row is in force, and in the order written
    log = reading.sheet.log.filter(position__lte=ledger.length)
    stored = list(log.values_list(*StoredRow._fields, "author", "created_at"))
    rows = [StoredRow(*row[:-2]) for row in stored]
    undone = lasting_undos(rows)

    def label(position: int) -> str:
        line = rows[position - 1].line
        return entry_label(parse(reading.state.rules, line), reading.names) if line else ""

    made = []
    for position, (action, target, *_, author, made_at) in enumerate(stored, 1):
        if action != Action.ENTER:
            made.append(CorrectionMade(action, author, made_at, label(target), label(position)))
        elif position in undone:
            made.append(CorrectionMade(UNDONE, author, made_at, label(undone[position]), ""))
    return made[::-1]
