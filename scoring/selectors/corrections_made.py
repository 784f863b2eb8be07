"""Every row of a log that took something back or changed it."""

from dataclasses import dataclass
from datetime import datetime

from rules_engine.entries import UNDO
from rules_engine.match import parse
from scoring.ledger import Action
from scoring.selectors.sheets import SheetReading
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
    rows = list(log.values_list("action", "target", "line", "author", "created_at"))

    def label(line: str) -> str:
        return entry_label(parse(reading.state.rules, line), reading.names) if line else ""

    in_force: list[int] = []
    made = []
    for position, (action, target, line, author, made_at) in enumerate(rows, 1):
        if target:
            place = in_force.index(target)
            in_force[place : place + (action != Action.INSERT)] = [position] if line else []
            made.append(CorrectionMade(action, author, made_at, label(rows[target - 1][2]), label(line)))
        elif line == str(UNDO):
            made.append(CorrectionMade(UNDONE, author, made_at, label(rows[in_force.pop() - 1][2]), ""))
        else:
            in_force.append(position)
    return made[::-1]
