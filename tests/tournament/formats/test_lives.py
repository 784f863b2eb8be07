"""A pair is out at its Nth loss, and each round is drawn by lot."""

import random
from collections import Counter

import pytest

from tournament.formats.lives import Lives
from tournament.formats.pairing import Field, NextRound, NoPairingError, Obstacle


def pair(field, lives=1, *, number=1, advance=None, clubs=None, seed=1, bye=None):
    return Lives().pair_round(field, NextRound(number, None, advance, {"lives": lives}, clubs or {}, seed, bye))


def play(size, lives, advance, seed):
    """Yields the pairs that are left before each round, their byes so far and its pairing; then only who is left."""
    chance, losses, met, byes = random.Random(seed), Counter(), [], []
    for number in range(1, size * lives + 1):
        left = [each for each in range(1, size + 1) if losses[each] < lives]
        if len(left) <= (advance or 1):
            break
        field = Field(range(1, size + 1), met=met, had_bye=byes, losses=losses)
        pairing = pair(field, lives, number=number, advance=advance, seed=seed)
        yield left, Counter(byes), pairing
        met += pairing.matches
        byes += [pairing.bye] if pairing.bye else []
        losses.update(chance.choice(match) for match in pairing.matches)
    yield left, None, None


def test_35_pairs_with_one_life_give_one_bye():
    *rounds, _end = play(35, 1, None, 1)
    assert [(len(each.matches), bool(each.bye)) for _left, _byes, each in rounds] == [
        *((17, True), (9, False), (4, True), (2, True), (1, True), (1, False))
    ]


def test_96_pairs_become_36():
    *rounds, (left, _byes, _pairing) = play(96, 1, 36, 1)
    assert ([len(each.matches) for _left, _byes, each in rounds], len(left)) == ([48, 12], 36)


@pytest.mark.parametrize("seed", range(60))
def test_any_field_ends_with_just_those_that_go_on(seed):
    chance = random.Random(seed)
    size, lives = chance.randint(2, 40), chance.randint(1, 3)
    advance = chance.choice([None, chance.randint(1, size - 1)])
    *rounds, (through, _byes, _pairing) = play(size, lives, advance, seed)
    assert len(through) == (advance or 1)
    for left, byes, pairing in rounds:
        seated = [each for match in pairing.matches for each in match] + [pairing.bye] * bool(pairing.bye)
        assert len(set(seated)) == len(seated)
        assert set(seated) <= set(left)
        assert advance or len(seated) == len(left)
        assert not pairing.bye or byes[pairing.bye] == min(byes[each] for each in left)


@pytest.mark.parametrize("seed", range(10))
def test_it_finds_the_only_draw_with_no_rematch(seed):
    allowed = {(1, 2), (3, 4), (5, 6), (2, 3), (4, 5)}
    met = [(a, b) for a in range(1, 7) for b in range(a + 1, 7) if (a, b) not in allowed]
    assert sorted(map(sorted, pair(Field(range(1, 7), met=met), 2, seed=seed).matches)) == [[1, 2], [3, 4], [5, 6]]


@pytest.mark.parametrize("size", [8, 200])
def test_clubmates_are_kept_apart_though_half_the_field_is_of_one_club(size):
    clubs = dict.fromkeys(range(1, size // 2 + 1), "pilar")
    assert not [(a, b) for a, b in pair(Field(range(1, size + 1)), clubs=clubs).matches if a in clubs and b in clubs]


def test_a_rematch_is_worse_than_clubmates_and_is_allowed_when_it_must_be():
    met = [(1, 3), (1, 4)]
    assert {1, 2} in map(set, pair(Field([1, 2, 3, 4], met=met), 2, clubs={1: "a", 2: "a"}).matches)
    assert [set(each) for each in pair(Field([1, 2], met=[(1, 2)]), 2).matches] == [{1, 2}]


def test_the_lot_follows_the_random_seed_and_not_the_standings():
    assert pair(Field(range(1, 21))) == pair(Field(range(20, 0, -1))) != pair(Field(range(1, 21)), seed=2)


@pytest.mark.parametrize(
    ("field", "bye", "obstacle"),
    [
        (Field([1, 2, 3, 4]), 1, Obstacle.BYE_NOT_NEEDED),
        (Field([1, 2, 3], had_bye=[1]), 1, Obstacle.SECOND_BYE),
        (Field([1, 2, 3, 4], losses={1: 1}), 1, Obstacle.BYE_NOT_PLAYING),
        (Field([1, 2], withdrawn=[2]), None, Obstacle.TOO_FEW),
    ],
)
def test_what_cannot_be_paired(field, bye, obstacle):
    with pytest.raises(NoPairingError) as raised:
        pair(field, bye=bye)
    assert raised.value.code is obstacle
