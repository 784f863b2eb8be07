"""Counts what a finished match adds to the statistics."""

from rules_engine.games import GAMES
from rules_engine.match import State
from rules_engine.sides import Side
from rules_engine.state import ASIDES


def tallies_of(state: State) -> dict[str, dict[str, int]]:
    """Returns, for each side, how many times it scored for each reason, and its feats.

    They are empty for a result with no plays.
    """
    moves = [(entry, after) for entry, after in state.history() if entry.verb not in ASIDES][::-1]
    has_plays = any(after.effect.awards for _, after in moves)
    return {side.value: GAMES[state.rules.game].tally(moves, side) if has_plays else {} for side in Side}
