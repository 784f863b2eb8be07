"""Chooses a plausible next entry in Cuarenta."""

import random
from collections.abc import Sequence

from rules_engine.cuarenta.hand import State
from rules_engine.cuarenta.table import CARDS_PER_CAPTURE, DECK
from rules_engine.entries import Entry

ODDS = {"caida": 10, "limpia": 4, "caida-y-limpia": 2, "ronda": 2, "falla": 50}
CHANCE_OF_A_COUNT = 0.22


def random_entry(state: State, live: Sequence[Entry], chance: random.Random) -> Entry:
    claims = [entry for entry in live if entry.verb in ODDS]
    if not claims or (state.hand.begun and chance.random() < CHANCE_OF_A_COUNT):
        return _count(state, chance)
    return chance.choices(claims, [ODDS[entry.verb] for entry in claims])[0]


def _count(state: State, chance: random.Random) -> Entry:
    least_a, least_b = (CARDS_PER_CAPTURE * captures for captures in state.hand.captures)
    pile = min(max(chance.randint(12, 26), least_a), DECK - least_b)
    return Entry("carton", (str(pile), str(max(chance.randint(35, 39) - pile, least_b))))
