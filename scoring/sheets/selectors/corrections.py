"""Lists the rows of a log that took something back or changed it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext_lazy as _

from rules_engine.ledger import Action
from rules_engine.match import parse
from rules_engine.taps import StoredRow, lasting_undos
from scoring.models import LogEntry
from scoring.sheets.selectors.sheets import SheetReading

# The only entry that corrects is an undo.
SENTENCES = {
    Action.ENTER: _("Undone: “%(old)s”"),
    Action.VOID: _("Struck out: “%(old)s”"),
    Action.AMEND: _("“%(old)s” was replaced by “%(new)s”"),
    Action.INSERT: _("“%(new)s” was added before “%(old)s”"),
}


@dataclass(frozen=True, slots=True)
class CorrectionMade:
    sentence: str
    author: str
    made_at: datetime


def corrections_made(reading: SheetReading) -> list[CorrectionMade]:
    """Returns a sheet's corrections, the newest first."""
    ledger = reading.ledger
    if ledger.length == len(ledger.origins) and ledger.origins == tuple(sorted(ledger.origins)):
        return []  # every row is in force, and in the order written
    return corrections_in(list(reading.sheet.log.filter(position__lte=ledger.length)), reading)[::-1]


def corrections_in(log: Sequence[LogEntry], reading: SheetReading) -> list[CorrectionMade]:
    """Returns the corrections in a log that has been read already, the oldest first."""
    undone = lasting_undos([StoredRow(row.action, row.target, row.line, row.client_id) for row in log])
    words = reading.words

    def label(row: LogEntry) -> str:
        return words.entry_label(parse(reading.state.rules, row.line)) if row.line else ""

    made = []
    for row in log:
        if target := undone.get(row.position) if row.action == Action.ENTER else row.target:
            if row.action == Action.AMEND and row.line == log[target - 1].line:
                continue  # a play that a corrected hand kept
            sentence = str(SENTENCES[Action(row.action)]) % {"old": label(log[target - 1]), "new": label(row)}
            made.append(CorrectionMade(sentence, row.author, row.created_at))
    return made
