"""Ratings of players in changing pairs, by OpenSkill's Plackett-Luce model."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

SETTLED_AFTER = 10  # matches
START, POINTS_A_MU = 1500, 40

Who = int | str  # a player, or a place in a pair whose players are not known
Team = tuple[Who, Who]

# How much one match is luck. OpenSkill's own 4.2 is for games of skill, and would call a 60% favourite a 90% one.
BETA = 30

_model = PlackettLuce(beta=BETA)


class Played(NamedTuple):
    match: int
    tournament: int
    day: date
    entrants: tuple[int, int]
    teams: tuple[Team, Team]
    winner: int  # 0 or 1
    games: tuple[int, int]


class RatingStep(NamedTuple):
    """Holds a player's rating and wins after one match."""

    played: Played
    side: int
    wins: int  # so far
    mu: float
    sigma: float

    @property
    def won(self) -> bool:
        return self.side == self.played.winner

    @property
    def rating(self) -> int:
        return round(START + POINTS_A_MU * (self.mu - _model.mu))


class Ratings:
    """Holds the ratings that a list of matches gives, and never changes.

    With `earlier`, it works them out only from the first match that differs.
    """

    def __init__(self, matches: Sequence[Played], earlier: "Ratings | None" = None) -> None:
        self.matches = matches
        self._steps: dict[Who, list[RatingStep]] = dict(earlier._steps) if earlier else {}
        old = earlier.matches if earlier else ()
        differing = (
            place
            for place, (one, other) in enumerate(zip(old, matches, strict=False))
            if one is not other and one != other
        )
        kept = next(differing, min(len(old), len(matches)))
        undone = Counter(who for match in old[kept:] for who in _everyone(match))
        for who in {*undone, *(who for match in matches[kept:] for who in _everyone(match))}:
            steps = self.steps(who)
            self._steps[who] = list(steps[: len(steps) - undone[who]])
        for match in matches[kept:]:
            self._rate(match)

    def steps(self, who: Who) -> Sequence[RatingStep]:
        return self._steps.get(who, ())

    def rating(self, who: Who) -> int:
        return steps[-1].rating if (steps := self.steps(who)) else START

    def is_provisional(self, who: Who) -> bool:
        return len(self.steps(who)) < SETTLED_AFTER

    def chance(self, a: Team, b: Team) -> float:
        """Returns the probability that `a` beats `b`."""
        return _model.predict_win([self._team(a), self._team(b)])[0]

    def _team(self, team: Team) -> list[PlackettLuceRating]:
        return [_model.rating(*steps[-1][3:]) if (steps := self.steps(who)) else _model.rating() for who in team]

    def _rate(self, match: Played) -> None:
        sides = match.winner, 1 - match.winner
        after = _model.rate([self._team(match.teams[side]) for side in sides])
        for side, team in zip(sides, after, strict=True):
            for who, rating in zip(match.teams[side], team, strict=True):
                steps = self._steps[who]
                wins = (steps[-1].wins if steps else 0) + (side == match.winner)
                steps.append(RatingStep(match, side, wins, rating.mu, rating.sigma))


def _everyone(match: Played) -> tuple[Who, ...]:
    return (*match.teams[0], *match.teams[1])
