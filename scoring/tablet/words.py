"""Writes the message that players send after finishing a match."""

from django.utils import translation

from scoring.sheets.selectors.sheets import SheetReading, side_of_pair
from scoring.sheets.words import report_text
from tournament.accounts.selectors import Scorer


def own_report_text(reading: SheetReading, scorer: Scorer) -> str:
    """Returns it in the tournament's language, or nothing unless the sheet holds this player's report."""
    summary = reading.summary
    if not (scorer.is_player and summary and summary.is_reported) or summary.dispute:
        return ""
    if scorer.pair and reading.sheet.vouched_by != side_of_pair(reading.sheet, scorer.pair):
        return ""
    with translation.override(summary.stage.tournament.language):
        return report_text(summary, scorer.name if scorer.pair else "")
