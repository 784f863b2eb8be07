"""Works out winning chances from the score and the rules. Nothing that a tablet runs imports this.

A game is a run of gains, each of which goes to side A with the same probability: A's share. Working back from the
target gives how the game ends from every score, and working back from the last game gives the match.
"""

from array import array
from bisect import bisect_left
from functools import cache, lru_cache

from rules_engine.games import GAMES
from rules_engine.house import awards_in
from rules_engine.options import Rules
from rules_engine.race import Gain, step_by_step
from rules_engine.sides import Score

EVEN = 0.5
SHARES = 40  # races are run for A's shares of 0/40 to 40/40, so that all matches under the same rules use the same few
MAX_REMEMBERED_RULES = 32


class Chances:
    """Gives side A's chance of winning a match, at any score. `before` is that chance before play."""

    def __init__(self, rules: Rules, before: float = EVEN) -> None:
        if not 0 <= before <= 1:
            raise ValueError(f"A chance is from 0 to 1, not {before}")
        course = _course(rules.game, tuple(sorted(rules.options.items())), rules.version)
        self._runs = course.runs_for(before)

    def at(self, score: Score, games: Score) -> float:
        """Returns A's chance with `score` in the game that follows `games`.

        A score on the target is a game that was not swept.
        """
        return min(1.0, max(0.0, sum(weight * run.at(score, games) for weight, run in self._runs)))


def has_chances(rules: Rules) -> bool:
    """Returns whether the game's race describes these rules. Nothing says how often a house's own points come."""
    race = GAMES[rules.game].race
    return not (rules.is_on("free_tally") or awards_in(rules["awards"])) and (not race or race.describes(rules))


def is_decided(rules: Rules, games: Score) -> bool:
    """Returns whether a side has won enough games. Where all games are played, a match goes on after this."""
    return max(games) >= rules.games_to_win


class _Course:
    """Holds the gains at each score under one set of rules, in steps of the score."""

    def __init__(self, rules: Rules) -> None:
        game = GAMES[rules.game]
        self.rules, self.step = rules, game.score_step
        self.race = game.race or step_by_step(self.step)
        self.length = rules.target // self.step
        gains, scores = self.race.gains(rules), range(0, rules.target, self.step)
        moves = cache(self._moves)  # most scores have the same gains as another
        self.gains = [[moves(tuple(gains((own, rival))), own) for rival in scores] for own in scores]
        self._runs: dict[int, _Run] = {}

    def _moves(self, gains: tuple[Gain, ...], own: int) -> tuple[Gain, ...]:
        """Returns the gains in steps, with equal ones merged.

        A gain worth nothing only delays the next, so it is left out.
        """
        lacking = self.rules.target - own
        weights: dict[tuple[int, bool], float] = {}
        for weight, points, sweeps in gains:
            if points:
                kind = min(points, lacking) // self.step, sweeps and points >= lacking
                weights[kind] = weights.get(kind, 0) + weight
        return tuple(Gain(weight, *kind) for kind, weight in weights.items())

    def run(self, share: int) -> "_Run":
        if share not in self._runs:
            self._runs[share] = _Run(self, share / SHARES)
        return self._runs[share]

    def runs_for(self, before: float) -> list[tuple[float, "_Run"]]:
        """Returns the two runs whose chances at the start lie either side of `before`, weighted so as to give it
        exactly.
        """
        if before == EVEN:
            return [(1.0, self.run(SHARES // 2))]
        above = bisect_left(range(SHARES), before, lo=1, key=lambda share: self.run(share).at_the_start)
        low, high = self.run(above - 1), self.run(above)
        gap = high.at_the_start - low.at_the_start
        weight = (before - low.at_the_start) / gap if gap else 1.0
        return [(1 - weight, low), (weight, high)]


class _Run:
    """Holds the chances of a course, worked out for one share."""

    def __init__(self, course: _Course, share: float) -> None:
        self.course = course
        self.wins, self.sweeps, self.swept = _ends_from_each_score(course, share)
        self._from_nil: dict[Score, float] = {}
        self.at_the_start = self._after((0, 0))

    def at(self, score: Score, games: Score) -> float:
        course = self.course
        if is_decided(course.rules, games):
            return float(games[0] > games[1])
        if_won, if_lost = self._after((games[0] + 1, games[1])), self._after((games[0], games[1] + 1))
        if max(score) >= course.rules.target:
            return if_won if score[0] > score[1] else if_lost
        place = score[0] // course.step * course.length + score[1] // course.step
        chance = if_lost + self.wins[place] * (if_won - if_lost)
        if course.race.counts_sweeps(course.rules, games):
            chance += self.sweeps[place] * (1 - if_won) - self.swept[place] * if_lost
        return chance

    def _after(self, games: Score) -> float:
        if games not in self._from_nil:
            self._from_nil[games] = self.at((0, 0), games)
        return self._from_nil[games]


def _ends_from_each_score(course: _Course, share: float) -> list["array[float]"]:
    """Returns the chances that A wins the game, that A sweeps it and that B sweeps it, each in rows of A's score."""
    length = course.length
    wins, sweeps, swept = ([0.0] * length**2 for _ in range(3))
    for place in reversed(range(length**2)):
        a, b = divmod(place, length)
        total = win = sweep = loss = 0.0
        for gains, its_share, lacking, stride, is_a in (
            (course.gains[a][b], share, length - a, length, True),
            (course.gains[b][a], 1 - share, length - b, 1, False),
        ):
            for weight, steps, is_sweep in gains:
                weight *= its_share
                total += weight
                if steps < lacking:
                    then = place + steps * stride
                    win += weight * wins[then]
                    sweep += weight * sweeps[then]
                    loss += weight * swept[then]
                elif is_a:
                    win += weight
                    sweep += weight * is_sweep
                else:
                    loss += weight * is_sweep
        wins[place], sweeps[place], swept[place] = win / total, sweep / total, loss / total
    return [array("d", each) for each in (wins, sweeps, swept)]


@lru_cache(maxsize=MAX_REMEMBERED_RULES)
def _course(game: str, options: tuple[tuple[str, str], ...], version: int) -> _Course:
    return _Course(GAMES[game].rules(options=dict(options), version=version))
