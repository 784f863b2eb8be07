"""Plays plausibly, among the entries that the engine takes. The demo and the tests use it."""

import random
from collections.abc import Iterator

from rules_engine.games import GAMES
from rules_engine.match import State, apply, offered


def random_lines(state: State, chance: random.Random) -> Iterator[str]:
    """Yields entries from `state` until the match ends."""
    while not state.is_over:
        entry = GAMES[state.rules.game].random_entry(state, list(offered(state)), chance)
        state = apply(state, entry)
        yield str(entry)
