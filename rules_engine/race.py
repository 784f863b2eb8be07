"""Defines how a game describes itself as a race to its target, so that winning chances can be worked out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules_engine.options import Rules
from rules_engine.sides import Score


class Gain(NamedTuple):
    """Describes one thing that a pair may score next."""

    weight: float  # how often it comes, beside the others
    points: int
    sweeps: bool = False  # if it wins the game, it may take the whole match


Gains = Callable[[Score], Sequence[Gain]]  # of the pair whose score is first. One at least has points


class Race(NamedTuple):
    gains: Callable[[Rules], Gains]
    # Given the games won before it, whether a sweep does take the match.
    counts_sweeps: Callable[[Rules, Score], bool] = lambda _rules, _games: True
    describes: Callable[[Rules], bool] = lambda _rules: True  # or else no chances are shown


def step_by_step(step: int) -> Race:
    """Returns a race of single steps, for a game that gives no race of its own."""
    return Race(lambda _rules: lambda _score: [Gain(1, step)])
