"""Fits a league's matches into rounds, around those that are fixed, so that no pair plays twice in one.

That is edge colouring with some colours given, which is NP-hard. So it is a seeded search of bounded length.
"""

import random
from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

TRIES_A_MATCH = 60
MIN_TRIES, MAX_TRIES = 1000, 12_000


class Placed(NamedTuple):
    pairs: tuple[int, int]
    round: int


def fit_rounds(matches: Mapping[int, Placed], fixed: Collection[int], rounds: Sequence[int]) -> dict[int, int] | None:
    """Returns each match's round, or None if it finds no way.

    A match stays where it can, or goes to one of `rounds`.
    """
    board = _Board(matches, set(fixed), rounds)
    displaced = deque(key for key in sorted(matches, key=lambda key: matches[key].round) if not board.keep(key))
    if not board.has_room_for(displaced):
        return None
    tries = len(displaced) + min(MAX_TRIES, max(MIN_TRIES, TRIES_A_MATCH * len(matches)))
    while displaced and tries:
        displaced.extend(board.place(displaced.popleft()))
        tries -= 1
    return None if displaced else board.round_of


class _Board:
    def __init__(self, matches: Mapping[int, Placed], fixed: set[int], rounds: Sequence[int]) -> None:
        self.matches, self.fixed, self.rounds = matches, fixed, rounds
        self.chance = random.Random(0)
        self.round_of: dict[int, int] = {}
        self.match_at: dict[tuple[int, int], int] = {}  # by pair and round
        for key in fixed:
            self._put(key, matches[key].round)

    def keep(self, key: int) -> bool:
        pairs, number = self.matches[key]
        if key not in self.fixed and not self._in_the_way(pairs, number):
            self._put(key, number)
        return key in self.round_of

    def has_room_for(self, displaced: Collection[int]) -> bool:
        needed = Counter(pair for key in displaced for pair in self.matches[key].pairs)
        fits = all(len(self._free(pair)) >= count for pair, count in needed.items())
        return fits and all(self._not_barred(self.matches[key].pairs) for key in displaced)

    def place(self, key: int) -> list[int]:
        """Returns the matches that it had to push out."""
        pairs = self.matches[key].pairs
        free = [self._free(pair) for pair in pairs]
        if shared := set(free[0]) & set(free[1]):
            self._put(key, min(shared))
            return []
        side = self.chance.randrange(2)
        wanted, spare = self.chance.choice(free[side]), self.chance.choice(free[1 - side])
        if self._exchange(pairs[1 - side], wanted, spare, sparing=pairs[side]):
            self._put(key, wanted)
            return []
        possible = self._not_barred(pairs)
        half_free = [number for number in possible if number in free[0] or number in free[1]]
        number = self.chance.choice(half_free if half_free and self.chance.random() < 0.97 else possible)
        pushed = self._in_the_way(pairs, number)
        for other in pushed:
            self._lift(other)
        self._put(key, number)
        return pushed

    def _exchange(self, pair: int, wanted: int, spare: int, *, sparing: int) -> bool:
        """Frees `wanted` for a pair, by swapping two rounds along the chain of matches that links them (Kempe's)."""
        chain: dict[int, int] = {}
        while (key := self.match_at.get((pair, wanted))) is not None:
            pair = sum(self.matches[key].pairs) - pair
            if key in self.fixed or pair == sparing:
                return False
            chain[key], wanted, spare = spare, spare, wanted
        for key in chain:
            self._lift(key)
        for key, number in chain.items():
            self._put(key, number)
        return True

    def _free(self, pair: int) -> list[int]:
        return [number for number in self.rounds if (pair, number) not in self.match_at]

    def _not_barred(self, pairs: tuple[int, int]) -> list[int]:
        return [number for number in self.rounds if self.fixed.isdisjoint(self._in_the_way(pairs, number))]

    def _in_the_way(self, pairs: tuple[int, int], number: int) -> list[int]:
        return sorted({self.match_at[pair, number] for pair in pairs if (pair, number) in self.match_at})

    def _put(self, key: int, number: int) -> None:
        self.round_of[key] = number
        self.match_at.update({(pair, number): key for pair in self.matches[key].pairs})

    def _lift(self, key: int) -> None:
        number = self.round_of.pop(key)
        for pair in self.matches[key].pairs:
            del self.match_at[pair, number]
