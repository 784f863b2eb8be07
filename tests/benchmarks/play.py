"""Lines that the real rules take."""

from itertools import cycle, islice

from rules_engine.games import GAMES
from rules_engine.match import apply, parse, start
from rules_engine.random_play import random_lines

LONG_TRUC = {"game": "truc", "options": {"piedras": 60, "games_to_win": 5}}


def match_lines(game, chance, most=None):
    """A whole match. One that is still open after `most` entries ends with its result."""
    state = start(GAMES[game].rules())
    lines = list(islice(random_lines(state, chance), most))
    for line in lines:
        state = apply(state, parse(state.rules, line))
    if not state.is_over:
        lines.append("resultado {}-{}".format(*chance.choice(state.possible_finals())))
    return lines


def long_truc(count):
    """Trucs that are turned down, for one piedra to each side in turn. With `LONG_TRUC` a match takes over 2,000."""
    return list(islice(cycle(["truc A", "no-quiero B", "truc B", "no-quiero A"]), count))
