"""Plays plausibly, among the entries that the engine takes. The demo and the tests use it."""

import random
from collections.abc import Iterator

from rules_engine.entries import Entry
from rules_engine.games import GAMES
from rules_engine.house import awards_in
from rules_engine.match import State, apply, offered
from rules_engine.sides import Side

CHANCE_OF_AN_AWARD = 0.03


def random_lines(state: State, chance: random.Random) -> Iterator[str]:
    """Yields entries from `state` until the match ends."""
    while not state.is_over:
        entry = _by_the_house(state, chance) or GAMES[state.rules.game].random_entry(
            state, list(offered(state)), chance
        )
        state = apply(state, entry)
        yield str(entry)


def _by_the_house(state: State, chance: random.Random) -> Entry | None:
    awards = list(awards_in(state.rules["awards"]).values())
    if awards and chance.random() < CHANCE_OF_AN_AWARD:
        [award] = chance.choices(awards, [1 / (each.points or state.rules.target) for each in awards])
        return Entry("premio", (chance.choice(list(Side)),), award.name)
    if state.rules.is_on("free_tally"):
        return Entry("suma", (chance.choice(list(Side)), str(chance.choice(GAMES[state.rules.game].tally_steps))))
    return None
