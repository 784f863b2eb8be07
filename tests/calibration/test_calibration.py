"""A short run of `python -m tests.calibration`, on other matches."""

import pytest

from rules_engine.games import GAMES
from tests.calibration.matches import EQUAL, GOAL, RULES, UNEQUAL, chance_before, tenths, worst_gap

pytestmark = pytest.mark.release

MATCHES = 900
CASES = [
    *(("cuarenta", 0, EQUAL), ("cuarenta", 1, UNEQUAL), ("cuarenta", 2, EQUAL)),
    *(("truc", 0, EQUAL), ("truc", 1, UNEQUAL), ("truc", 2, EQUAL)),
]


@pytest.mark.parametrize(("game", "options", "care"), CASES)
def test_the_chances_come_true_within_five_points_in_each_tenth(game, options, care):
    rules = GAMES[game].rules(options=RULES[game][options])
    before = chance_before(rules, care, MATCHES, "quick")
    assert worst_gap(tenths(rules, care, before, MATCHES, "quick")) < GOAL


def test_chances_that_miss_which_pair_is_better_fail_the_check():
    rules = GAMES["cuarenta"].rules(options={"games_to_win": "1"})
    assert worst_gap(tenths(rules, UNEQUAL, 0.3, 200, "quick")) > 2 * GOAL
