"""Counts how often each thing is scored in simulated hands, which gives the constants of each game's `race.py`."""

import random
from collections import Counter, defaultdict
from statistics import mean

from rules_engine.cuarenta.table import CARTON_CARDS
from rules_engine.games import GAMES
from rules_engine.match import apply, parse, start
from rules_engine.truc.hand import EnvidoPhase
from tests.calibration.matches import EQUAL, HANDS

HANDS_COUNTED = 20_000


def counts(game):
    """Counts each kind of award in 100 hands. Each hand is played from nil, with a seed that no judged match has."""
    rules, chance, found = GAMES[game].rules(), random.Random("counts"), Counter()
    leads = defaultdict(list)
    for _ in range(HANDS_COUNTED):
        state = start(rules)
        for line in HANDS[game](state, EQUAL, chance):
            state = apply(state, parse(rules, line))
            for award in state.effect.awards:
                found[kind := _kind(state, award.reason)] += 1
                if award.reason == "carton":
                    captures = state.previous.hand.captures
                    leads[kind].append(captures[award.side.place] - captures[award.side.rival.place])
            if state.effect.closed_hand:
                break
    times = {kind: round(100 * times / HANDS_COUNTED, 1) for kind, times in found.items()}
    return sorted((times | {f"{kind}, captures ahead": round(mean(each)) for kind, each in leads.items()}).items())


def _kind(state, reason):
    hand = state.previous.hand
    if reason == "envido":
        answer = "accepted" if hand.envido.phase is EnvidoPhase.ACCEPTED else "refused"
        return f"envido of {hand.envido.calls} calls{' and the falta' * hand.envido.falta}, {answer}"
    if reason == "truc":
        return f"truc with {hand.truc.accepted} rungs accepted"
    if reason in ("carton", "dada") and (cards := max(map(int, state.entry.words))) >= CARTON_CARDS:
        return f"{reason} of {cards + cards % 2}"
    return reason
