"""Simulates matches, and measures how often the chances given during them came true."""

import random
from collections import Counter
from dataclasses import dataclass

from rules_engine.chances import EVEN, Chances, is_decided
from rules_engine.match import apply, parse, start
from rules_engine.random_play import random_lines
from rules_engine.sides import Side
from tests.calibration import cuarenta, truc

HANDS = {"cuarenta": cuarenta.hand, "truc": truc.hand}
EQUAL = {Side.A: 0.8, Side.B: 0.8}
UNEQUAL = {Side.A: 0.9, Side.B: 0.6}
GOAL = 5  # points, in each tenth
RULES = {
    "cuarenta": (
        {},
        {"finish": "stop_at_38", "games_to_win": "1"},
        {"carton_barred_from": "30", "ronda_barred_from": "30", "doble_ronda": "chica", "zapateria": "any"},
        {"play_all": "yes", "zapateria": "off", "caida_y_limpia": "4", "ronda": "4"},
    ),
    "truc": (
        {},
        {"piedras": "12", "games_to_win": "1", "envido_cap": "no"},
        {"piedras": "18", "play_all": "yes", "joc_fora": "cama", "falta_in_malas": "gap"},
        {"piedras": "12", "games_to_win": "3", "envido_calls": "0"},
    ),
}


def with_cards(rules, care, chance):
    """Plays a match with cards, and yields the state after each entry."""
    state = start(rules)
    while not state.is_over:
        for line in HANDS[rules.game](state, care, chance):
            state = apply(state, parse(rules, line))
            yield state
            if state.effect.closed_hand:
                break


def as_the_demo(rules, _care, chance):
    """Plays a match as the demo does, with entries drawn by lot and no cards, and yields each state."""
    state = start(rules)
    for line in random_lines(state, chance):
        state = apply(state, parse(rules, line))
        yield state


@dataclass
class Tenth:
    forecasts: int = 0
    expected: float = 0
    won: int = 0

    @property
    def gap(self):
        """Returns how much more often those pairs won than was forecast, in percentage points."""
        return 100 * (self.won - self.expected) / self.forecasts


def chance_before(rules, care, matches, seed):
    """Returns what ratings would know: how often A won other matches against this rival."""
    if care == EQUAL:
        return EVEN
    chance = random.Random(f"before {seed}")
    return sum(list(with_cards(rules, care, chance))[-1].winner is Side.A for _ in range(matches)) / matches


def tenths(rules, care, before, matches, seed, play=with_cards):
    """Gathers both pairs' chances after every entry of an undecided match, by the tenth that they fall in."""
    chance, chances, found = random.Random(f"judged {seed}"), Chances(rules, before), [Tenth() for _ in range(10)]
    for _ in range(matches):
        *states, last = play(rules, care, chance)
        positions = Counter((state.score, state.games) for state in states if not is_decided(rules, state.games))
        for position, entries in positions.items():
            of_a = chances.at(*position)
            for side, said in zip(Side, (of_a, 1 - of_a), strict=True):
                tenth = found[min(int(said * 10), 9)]
                tenth.forecasts += entries
                tenth.expected += entries * said
                tenth.won += entries * (last.winner is side)
    return found


def worst_gap(found):
    return max(abs(tenth.gap) for tenth in found)
