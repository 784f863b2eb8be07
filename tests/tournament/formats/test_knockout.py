import random
from dataclasses import replace

import pytest

from rules_engine.sides import Side
from tournament.formats.knockout import plan_knockout
from tournament.formats.placings import rank_by_progress
from tournament.formats.resolve import Gap, LoggedPlay, MemoryBracket, State, resolve, seat_plan
from tournament.formats.seeding import bracket_order, shuffled


def drawn(size, **settings):
    plan = plan_knockout(size, **settings)
    seeds = {seed: seed for seed in range(1, size + 1)}
    return plan, MemoryBracket(seat_plan(plan, seeds).values(), seeds, set())


def report(bracket, number, play):
    bracket.nodes[number] = replace(bracket.nodes[number], play=play)
    updates = resolve(bracket, [number])
    bracket.nodes.update(updates)
    return updates


def in_state(bracket, *states):
    return [node for node in bracket.nodes.values() if node.state in states]


def ranks(plan, bracket):
    return [(row.rank, row.entrant) for row in rank_by_progress(plan, bracket.nodes, list(bracket.seeds))]


def test_the_best_seeds_meet_last():
    assert bracket_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]


def test_a_random_seed_repeats_its_draw():
    assert shuffled([1, 2, 3, 4, 5], 7) == [4, 2, 1, 5, 3]


def test_six_pairs_rest_the_two_top_seeds():
    _, bracket = drawn(6)
    assert [node.seats for node in in_state(bracket, State.READY)] == [(4, 5), (3, 6)]
    assert [node.seats[0] for node in in_state(bracket, State.BYE)] == [1, 2]


def test_thirty_seven_pairs_open_with_five_matches():
    plan, bracket = drawn(37)
    played = [match for match in plan if bracket.nodes[match.number].state is not State.BYE]
    assert (len(played), sum(match.round == 1 for match in played)) == (36, 5)


@pytest.mark.parametrize("size", range(2, 71))
def test_any_size_ends_with_one_champion_through_corrections(size):
    chance = random.Random(size)
    plan, bracket = drawn(size)
    while ready := in_state(bracket, State.READY):
        report(bracket, chance.choice(ready).number, LoggedPlay(True, chance.choice(list(Side))))
        if chance.random() < 0.1:
            report(bracket, chance.choice(in_state(bracket, State.DONE)).number, None)
        assert resolve(bracket, bracket.nodes) == {}
    assert len(in_state(bracket, State.DONE)) == size - 1
    assert [rank for rank, _ in ranks(plan, bracket)][:2] == [1, 2]


def test_a_result_visits_only_what_follows_it():
    _, bracket = drawn(64)
    assert sorted(report(bracket, 1, LoggedPlay(True, Side.A))) == [1, 33]


def test_a_new_winner_takes_the_play_from_the_next_match():
    _, bracket = drawn(4)
    for number in (1, 2, 3):
        report(bracket, number, LoggedPlay(True, Side.A))
    final = report(bracket, 1, LoggedPlay(True, Side.B))[3]
    assert (final.seats, final.play, final.state) == ((4, 2), None, State.READY)


def test_when_neither_pair_comes_the_next_opponent_walks_over():
    _, bracket = drawn(4)
    report(bracket, 1, LoggedPlay(True, None))
    final = report(bracket, 2, LoggedPlay(True, Side.B))[3]
    assert (final.seats, final.state, final.winner) == ((Gap.NOBODY, 3), State.DONE, Side.B)


def test_a_withdrawn_pair_gives_a_walkover_without_play():
    _, bracket = drawn(4)
    bracket.withdrawn.add(1)
    assert resolve(bracket, [1])[3].seats == (4, Gap.UNKNOWN)


@pytest.mark.parametrize(("third_place", "expected"), [(False, [1, 2, 3, 3, 5]), (True, [1, 2, 3, 4, 5])])
def test_pairs_rank_by_how_far_they_got(third_place, expected):
    plan, bracket = drawn(5, third_place=third_place)
    while ready := in_state(bracket, State.READY):
        node = ready[0]
        report(bracket, node.number, LoggedPlay(True, Side.A if node.seats[0] < node.seats[1] else Side.B))
    assert ranks(plan, bracket) == list(zip(expected, [1, 2, 3, 4, 5], strict=True))
