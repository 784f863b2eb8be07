"""Puts a sheet's or an acta's account of a match into words."""

from dataclasses import dataclass

from rules_engine.match import State
from rules_engine.narration import NarratedEntry, narrate
from rules_engine.words import Words


@dataclass(frozen=True, slots=True)
class Account:
    outcome: str  # empty while the match goes on
    games: list[str]
    entries: list[NarratedEntry]


def account_of(state: State, words: Words, last: int = 0) -> Account:
    """Returns a match's games in words, with its `last` few entries."""
    scores = [game.score for game in state.results]
    if not state.is_over or (state.score != (0, 0) and state.score not in scores[-1:]):  # or it ended in mid-game
        scores.append(state.score)
    games = [f"{words.numbered_game(number)}: {a}-{b}" for number, (a, b) in enumerate(scores, 1)]
    return Account(words.match_won(state) if state.is_over else "", games, narrate(state, words, last))
