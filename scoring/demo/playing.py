"""Plausible play, through the real engine."""

import random

from django.utils.translation import gettext as _

from rules_engine.entries import UNDO
from rules_engine.random_play import random_lines
from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.services.log import Tap, enter, open_sheet
from scoring.sheets.services.sheets import agree
from tournament.accounts.selectors import Scorer
from tournament.models import Match


def play(match: Match, chance: random.Random, share: float = 1) -> None:
    """Enters that share of a whole match."""
    sheet, judge = open_sheet(match), Scorer(_("Judge"))
    if share < 1 and match.tournament.open_options:
        agree(sheet, {"three_pardas": "mano"}, "Se juega sin señas", judge)
    lines = list(random_lines(read_match(match).state, chance))
    slip = [lines[0], str(UNDO)] if share < 1 else []  # so that a live match has a correction to show
    enter(sheet, Tap("demo", slip + lines[: int(len(lines) * share)]), judge)
