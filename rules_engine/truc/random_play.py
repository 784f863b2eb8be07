"""Chooses a plausible next entry in Truc."""

import random
from collections.abc import Sequence

from rules_engine.entries import Entry
from rules_engine.truc.hand import State

ODDS = {
    **{"envido": 20, "vuelvo": 4, "falta": 0.2, "quiero": 25, "no-quiero": 12, "gana-envido": 30},
    **{"truc": 14, "retruc": 4, "quatre-val": 1, "baza": 9, "me-voy": 0.5},
}
SHARE_OF_A_PARDA = 0.15
SHARE_NAMED, NAMED_BIDS = 0.3, (3, 4, 5, 10)


def random_entry(state: State, live: Sequence[Entry], chance: random.Random) -> Entry:
    calls = [entry for entry in live if entry.verb in ODDS]
    weights = [ODDS[entry.verb] * (1 if entry.names_a_side else SHARE_OF_A_PARDA) for entry in calls]
    [entry] = chance.choices(calls, weights)
    if entry.verb in ("envido", "vuelvo") and state.rules.is_on("envido_amounts") and chance.random() < SHARE_NAMED:
        return Entry(entry.verb, (*entry.words, str(chance.choice(NAMED_BIDS))))
    return entry
