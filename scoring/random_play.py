"""Plausible play, chosen among the entries that the engine takes. For the demo."""

import random
from collections.abc import Iterator

from rules_engine.cuarenta.table import CARDS_PER_CAPTURE, DECK
from rules_engine.entries import Entry
from rules_engine.match import State, apply, offered, parse

CUARENTA_ODDS = {"caida": 10, "limpia": 4, "caida-y-limpia": 2, "ronda": 2, "falla": 50}
TRUC_ODDS = {
    **{"envido": 20, "vuelvo": 4, "falta": 0.2, "quiero": 25, "no-quiero": 12, "gana-envido": 30},
    **{"truc": 14, "retruc": 4, "quatre-val": 1, "baza": 9, "me-voy": 0.5},
}
CHANCE_OF_A_COUNT = 0.22


def random_lines(state: State, chance: random.Random) -> Iterator[str]:
    """Entries from `state` until the match ends."""
    odds = CUARENTA_ODDS if state.rules.game == "cuarenta" else TRUC_ODDS
    while not state.is_over:
        entries = [entry for entry in offered(state) if entry.verb in odds]
        weights = [odds[entry.verb] * (1 if entry.names_a_side else 0.15) for entry in entries]
        if state.rules.game == "cuarenta" and (
            not entries or (state.hand.begun and chance.random() < CHANCE_OF_A_COUNT)
        ):
            entry = _count(state, chance)
        else:
            entry = chance.choices(entries, weights)[0]
        state = apply(state, entry)
        yield str(entry)


def _count(state: State, chance: random.Random) -> Entry:
    least_a, least_b = (CARDS_PER_CAPTURE * captures for captures in state.hand.captures)
    pile = min(max(chance.randint(12, 26), least_a), DECK - least_b)
    return parse(state.rules, f"carton {pile} {max(chance.randint(35, 39) - pile, least_b)}")
