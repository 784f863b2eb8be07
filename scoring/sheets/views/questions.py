"""Gives the questions that pages ask before they store a result."""

from django.utils.translation import gettext as _

from rules_engine.errors import Refusal
from rules_engine.match import parse
from scoring.sheets.selectors.sheets import read_match
from tournament.core.views.actions import Question
from tournament.models import Match


def absence_question(match: Match, result: str, seating: str | None) -> Question | None:
    """Returns what to ask if the result says that a pair did not turn up. An old page is refused, and not asked."""
    reading = read_match(match)
    try:
        entry = parse(reading.state.rules, result)
    except Refusal:  # it is a score, or it is refused when it is stored
        return None
    if entry.verb != "ausente" or seating not in (None, "", reading.sheet.seating):
        return None
    consequence = _("The match is then lost by walkover, without being played.")
    return Question(_("Say that a pair did not turn up?"), consequence, [reading.words.entry_label(entry)])
