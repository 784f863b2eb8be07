import pickle
import random
from dataclasses import replace

import networkx
import pytest
import rustworkx

from tournament.formats.pairing import Field, NoPairingError, Obstacle, Pairing, plan_round
from tournament.formats.resolve import Gap, State, seat_plan
from tournament.formats.swiss import most_rounds, pair_round, pairing_costs


def new_field(size):
    return Field(range(1, size + 1))


def after(field, pairing, chance):
    rested = [] if pairing.bye is None else [pairing.bye]
    winners = [*(chance.choice(match) for match in pairing.matches), *rested]
    wins = {entrant: field.wins.get(entrant, 0) + (entrant in winners) for entrant in field.entrants}
    return replace(field, wins=wins, met=[*field.met, *pairing.matches], had_bye=[*field.had_bye, *rested])


def play(size, rounds, chance):
    field = new_field(size)
    for rounds_after in reversed(range(rounds)):
        field = after(field, pair_round(field, rounds_after=rounds_after), chance)
    return field


def test_the_first_round_sets_the_top_half_against_the_bottom():
    assert pair_round(new_field(7)) == Pairing(((1, 4), (2, 5), (3, 6)), 7)
    assert pair_round(new_field(7), bye=2) == Pairing(((1, 5), (3, 6), (4, 7)), 2)


def test_winners_meet_winners():
    field = Field(range(1, 9), {1: 1, 2: 1, 7: 1, 8: 1}, [(1, 5), (2, 6), (3, 7), (4, 8)])
    assert pair_round(field).matches == ((1, 7), (2, 8), (3, 5), (4, 6))


@pytest.mark.parametrize("round_by_hand", [None, 0, 3])
def test_thirty_seven_pairs_have_no_rematch_and_six_different_byes(round_by_hand):
    chance, field = random.Random(1), new_field(37)
    for index in range(6):
        field = after(field, pair_round(field, bye=5 if index == round_by_hand else None), chance)
    assert (len(set(map(frozenset, field.met))), len(set(field.had_bye))) == (108, 6)
    assert round_by_hand is None or field.had_bye[round_by_hand] == 5


def test_a_late_pair_joins_and_a_withdrawn_one_is_left_out():
    field = Field([1, 2, 3, 4, 5], {1: 1, 2: 1}, [(1, 3), (2, 4)], withdrawn={3})
    assert pair_round(field) == Pairing(((1, 2), (4, 5)))


@pytest.mark.parametrize(
    ("field", "bye", "code"),
    [
        (Field([1, 2], withdrawn=[2]), None, Obstacle.TOO_FEW),
        (Field([1, 2], met=[(2, 1)]), None, Obstacle.EXHAUSTED),
        (Field([1, 2, 3], had_bye=[1, 2, 3]), None, Obstacle.EXHAUSTED),
        (Field([1, 2, 3], met=[(1, 2)]), 3, Obstacle.EXHAUSTED),
        (Field([1, 2]), 1, Obstacle.BYE_NOT_NEEDED),
        (Field([1, 2, 3]), 9, Obstacle.BYE_NOT_PLAYING),
        (Field([1, 2, 3], had_bye=[3]), 3, Obstacle.SECOND_BYE),
    ],
)
def test_a_round_that_cannot_be_paired_says_why(field, bye, code):
    with pytest.raises(NoPairingError) as refusal:
        pair_round(field, bye=bye)
    assert pickle.loads(pickle.dumps(refusal.value)).code is code


def test_the_most_rounds_are_known_at_set_up():
    assert [most_rounds(size) for size in (1, 2, 3, 4, 5, 6, 8, 10, 16, 20, 37)] == [0, 1, 3, 3, 5, 5, 7, 9, 9, 10, 19]


@pytest.mark.parametrize("size", range(2, 23))
def test_the_promised_rounds_can_be_paired(size):
    rounds = most_rounds(size)
    for seed in range(8):
        field = play(size, rounds, random.Random(seed))
        assert len(set(map(frozenset, field.met))) == rounds * (size // 2)
        assert len(set(field.had_bye)) == rounds * (size % 2)


def test_six_pairs_avoid_leaving_two_triangles():
    field = Field(range(1, 7), {1: 2, 6: 2, 2: 1, 4: 1}, [(1, 4), (2, 5), (3, 6), (1, 5), (2, 6), (3, 4)])
    cheapest = ((1, 6), (2, 4), (3, 5))
    assert pair_round(field).matches == cheapest
    assert pair_round(field, rounds_after=1).matches != cheapest


@pytest.mark.parametrize("size", [8, 13, 24, 37, 50])
@pytest.mark.parametrize("rounds", [0, 1, 3, 5])
def test_a_pairing_costs_as_little_as_the_optimum_of_networkx(size, rounds):
    field = play(size, rounds, random.Random(size))
    costs, pairing, places = pairing_costs(field), pair_round(field), [*field.playing(), None]
    graph = networkx.Graph((a, b, {"weight": cost}) for (a, b), cost in costs.items())
    optimum = sum(graph.edges[edge]["weight"] for edge in networkx.min_weight_matching(graph))
    chosen = [*pairing.matches, *([(pairing.bye, None)] if pairing.bye else [])]
    assert sum(costs[places.index(a), places.index(b)] for a, b in chosen) == optimum


@pytest.mark.parametrize("size", [201, 202, 255])
def test_a_large_field_is_paired_as_cheaply_as_if_every_match_were_weighed(size):
    chance, field = random.Random(size), play(size, 1, random.Random(size))
    for _ in range(8):
        costs, pairing, places = pairing_costs(field), pair_round(field), [*field.playing(), None]
        graph, ceiling = rustworkx.PyGraph(), max(costs.values()) + 1
        graph.extend_from_weighted_edge_list([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
        optimum = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        chosen = [*pairing.matches, *([(pairing.bye, None)] if pairing.bye else [])]
        assert sum(costs[places.index(a), places.index(b)] for a, b in chosen) == sum(
            costs[min(edge), max(edge)] for edge in optimum
        )
        field = after(field, pairing, chance)


def test_the_matches_weighed_grow_as_the_field_does():
    assert len(pairing_costs(play(4000, 1, random.Random(1)), reach=5)) < 10 * 4000


def test_in_a_large_field_a_pair_finds_the_one_rival_that_it_has_left_or_the_round_is_refused():
    met = [(1, rival) for rival in range(2, 203)]
    assert (1, 30) in pair_round(Field(range(1, 203), met=set(met) - {(1, 30)})).matches
    with pytest.raises(NoPairingError) as refusal:
        pair_round(Field(range(1, 203), met=met))
    assert refusal.value.code is Obstacle.EXHAUSTED


def test_a_pairing_becomes_matches_with_the_bye_last():
    plan = plan_round(Pairing(((30, 10),), 20), {10: 1, 20: 2, 30: 3}, round_number=2, first_number=3)
    nodes = seat_plan(plan, {1: 10, 2: 20, 3: 30}).values()
    assert [(node.number, node.seats, node.state) for node in nodes] == [
        (3, (30, 10), State.READY),
        (4, (20, Gap.BYE), State.BYE),
    ]
