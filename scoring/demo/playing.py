"""Enters plausible play, through the real engine."""

import random

from django.utils.translation import gettext as _

from rules_engine.entries import UNDO
from rules_engine.random_play import random_lines
from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.services.log import Correction, Tap, correct, enter, open_sheet
from scoring.sheets.services.sheets import agree
from tournament.accounts.selectors import Scorer
from tournament.models import Match


def play(match: Match, chance: random.Random, share: float = 1) -> None:
    """Enters that share of a whole match."""
    sheet, judge = open_sheet(match), Scorer(_("Judge"))
    if share < 1 and match.tournament.open_options:
        agree(sheet, {"three_pardas": "mano"}, "Se juega sin señas", judge)
    lines = list(random_lines(read_match(match).state, chance))
    if share < 1:  # so that a live match has an undo and a correction to show
        enter(sheet, Tap("demo-slips", [lines[0], str(UNDO), lines[0]]), judge)
        correct(sheet, Correction("demo-correction", "void", target=3), judge)
    enter(sheet, Tap("demo", lines[: int(len(lines) * share)]), judge)
