"""The chances that ratings give, against simulated players whose true chances are known."""

import math
import random
from collections import defaultdict
from datetime import date
from statistics import mean

import pytest

from tournament.formats.ratings import Played, Ratings

SERIES, PLAYERS, MATCHES = 12, 40, 600


def worst_tenth(spread):
    """Returns the worst gap of a tenth's forecasts, in points.

    A player's skill is what they add to their pair's log-odds.
    """
    chance, tenths = random.Random(2), defaultdict(list)
    for _series in range(SERIES):
        skill, ratings = [chance.gauss(0, spread) for _player in range(PLAYERS)], Ratings([])
        for number in range(MATCHES):
            a, b, c, d = chance.sample(range(PLAYERS), 4)
            said, true = ratings.chance((a, b), (c, d)), 1 / (1 + math.exp(skill[c] + skill[d] - skill[a] - skill[b]))
            tenths[int(10 * max(said, 1 - said))].append((said - true) * (1 if said > 0.5 else -1))
            played = Played(number, 1, date.min, (1, 2), ((a, b), (c, d)), int(chance.random() > true), (0, 0))
            ratings = Ratings([*ratings.matches, played], ratings)
    return 100 * max(abs(mean(errors)) for errors in tenths.values() if len(errors) >= 100)


@pytest.mark.parametrize("spread", [0.3, 0.4])
def test_they_are_within_five_points_in_each_tenth(spread):
    assert worst_tenth(spread) < 5
