from collections import Counter
from itertools import combinations, permutations

import pytest

from tournament.formats.groups import berger_rounds, plan_groups, plan_late_pair, snake


def seeds(match):
    return tuple(source.number for source in match.sources)


def most_in_a_round(plan):
    return max(Counter((match.round, seed) for match in plan for seed in seeds(match)).values())


def test_seeds_are_dealt_there_and_back():
    assert snake(10, 3) == [[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]]


@pytest.mark.parametrize("groups", [0, 3])
def test_a_group_needs_two_pairs(groups):
    with pytest.raises(ValueError, match="cannot fill"):
        snake(5, groups)


def test_six_pairs_follow_the_berger_table():
    assert berger_rounds([1, 2, 3, 4, 5, 6]) == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


@pytest.mark.parametrize("size", [2, 3, 7, 20])
def test_two_legs_play_every_match_from_both_sides(size):
    plan = plan_groups(size, legs=2)
    assert sorted(map(seeds, plan)) == list(permutations(range(1, size + 1), 2))
    assert (plan[-1].round, most_in_a_round(plan)) == (2 * (size - 1 + size % 2), 1)


def test_uneven_groups_are_numbered_round_by_round():
    plan = plan_groups(7, 2)
    assert [(match.number, match.round, match.group) for match in plan[:4]] == [
        (1, 1, 1),
        (2, 1, 2),
        (3, 1, 2),
        (4, 2, 1),
    ]
    assert Counter(match.group for match in plan) == {1: 3, 2: 6}


def test_a_late_pair_meets_whoever_rests():
    added = plan_late_pair(plan_groups(7, 2), group=1, seed=8)
    assert [(match.number, match.round, match.group, seeds(match)) for match in added] == [
        (10, 1, 1, (1, 8)),
        (11, 2, 1, (5, 8)),
        (12, 3, 1, (4, 8)),
    ]


@pytest.mark.parametrize("size", [3, 4, 5, 6])
@pytest.mark.parametrize("legs", [1, 2])
def test_late_pairs_meet_everyone_in_rounds_that_are_still_open(size, legs):
    plan = plan_groups(size, legs=legs)
    for seed in (size + 1, size + 2):
        added = plan_late_pair(plan, 1, seed, legs=legs, from_round=2)
        assert min(match.round for match in added) >= 2
        plan += added
    meetings = Counter(tuple(sorted(seeds(match))) for match in plan)
    assert meetings == dict.fromkeys(combinations(range(1, size + 3), 2), legs)
    assert most_in_a_round(plan) == 1
