"""Chooses a league's home sides: each pair alternates, and pairs that share a venue are not at home together."""

import math
import random
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

# What each fault weighs, against two matches running at home or away.
THREE_RUNNING, OUT_OF_BALANCE, AT_HOME_TOGETHER = 6, 3, 12
TRIES_A_TIE = 150
MIN_TRIES, MAX_TRIES = 3000, 30_000
TEMPERATURE = 0.9
MAX_SHARING = 6  # a venue with more pairs is the league's hall, and they cannot be kept apart


class HostedMatch(NamedTuple):
    group: int
    round: int
    home: int
    away: int
    is_fixed: bool = False

    def turned(self) -> "HostedMatch":
        return self._replace(home=self.away, away=self.home)


Sharers = Mapping[int, Sequence[int]]


def arrange(games: Sequence[HostedMatch], sharing: Collection[Collection[int]]) -> list[HostedMatch]:
    """Returns the same matches in the same order, with their home sides chosen.

    `sharing` has the pairs of each venue; a set given twice counts double. In a group with nothing fixed, pairs may
    also take each other's places in the calendar, which changes the matches' rounds.
    """
    sharers: dict[int, list[int]] = defaultdict(list)
    for pairs in (each for each in sharing if len(each) <= MAX_SHARING):
        for one, other in combinations(sorted(pairs), 2):
            sharers[one].append(other)
            sharers[other].append(one)
    arranged = _with_opposite_legs(games)
    if not sharers or _Turner(arranged, sharers).has_clashes():
        arranged = _with_places_changed(_Turner(arranged, {}).best(), sharers)
    turner = _Turner(arranged, sharers)
    return turner.best() if turner.has_clashes() or (sharers and arranged == list(games)) else arranged


def _ties(games: Sequence[HostedMatch]) -> dict[frozenset[int], list[int]]:
    """Returns the places in `games` of each two pairs' legs, in the order of play."""
    ties: dict[frozenset[int], list[int]] = defaultdict(list)
    for place in sorted(range(len(games)), key=lambda place: games[place].round):
        ties[frozenset((games[place].home, games[place].away))].append(place)
    return ties


def _with_opposite_legs(games: Sequence[HostedMatch]) -> list[HostedMatch]:
    result = list(games)
    for legs in _ties(games).values():
        free = [place for place in legs if not games[place].is_fixed]
        if free and len(legs) == 2 and games[legs[0]].home == games[legs[1]].home:
            result[free[-1]] = games[free[-1]].turned()
    return result


def _home_rounds(games: Sequence[HostedMatch]) -> dict[int, int]:
    """Returns a bit mask for each pair, with a bit for each round in which it is at home."""
    rounds: dict[int, int] = defaultdict(int)
    for game in games:
        rounds[game.home] |= 1 << game.round
    return rounds


def _with_places_changed(games: Sequence[HostedMatch], sharers: Sharers) -> list[HostedMatch]:
    """Swaps pairs' places in the calendar, so that those who share a venue are at home in different rounds.

    In Berger's tables every place has an opposite, so they still alternate home and away.
    """
    begun = {game.group for game in games if game.is_fixed}
    group_of = {pair: game.group for game in games if game.group not in begun for pair in (game.home, game.away)}
    rounds, place_of = _home_rounds(games), {pair: pair for pair in group_of}

    def clashes(*pairs: int) -> int:
        return sum((rounds[pair] & rounds[other]).bit_count() for pair in pairs for other in sharers.get(pair, ()))

    def exchange(one: int, other: int) -> None:
        rounds[one], rounds[other] = rounds[other], rounds[one]
        place_of[one], place_of[other] = place_of[other], place_of[one]

    chance, movers = random.Random(0), sorted(group_of.keys() & sharers.keys())
    members = {group: [pair for pair in group_of if group_of[pair] == group] for group in set(group_of.values())}
    for _try in range(min(MAX_TRIES, TRIES_A_TIE * len(movers) * 4)):
        one = chance.choice(movers)
        if clashes(one):
            other = chance.choice(members[group_of[one]])
            before = clashes(one, other)
            exchange(one, other)
            if clashes(one, other) > before:
                exchange(one, other)
    holder = {place: pair for pair, place in place_of.items()}
    moved = [
        game._replace(home=holder.get(game.home, game.home), away=holder.get(game.away, game.away)) for game in games
    ]
    new_ties, result = _ties(moved), list(games)
    for pairs, legs in _ties(games).items():
        for place, new_place in zip(legs, new_ties[pairs], strict=True):
            result[place] = moved[new_place]
    return result


class _Turner:
    """Turns ties round, both legs at once, by seeded annealing. It changes nothing unless that is better."""

    def __init__(self, games: Sequence[HostedMatch], sharers: Sharers) -> None:
        self.games, self.sharers, self.rounds = games, sharers, _home_rounds(games)
        self.played: dict[int, int] = defaultdict(int)
        self.homes: dict[int, int] = defaultdict(int)  # a bit for each of a pair's matches, in order
        self.bits: dict[tuple[int, int], int] = {}  # by a game's place and its pair
        for place in sorted(range(len(games)), key=lambda place: games[place].round):
            for pair in (games[place].home, games[place].away):
                self.bits[place, pair] = 1 << self.played[pair]
                self.played[pair] += 1
            self.homes[games[place].home] |= self.bits[place, games[place].home]

    def has_clashes(self) -> bool:
        return any(map(self._clashes, self.sharers))

    def best(self) -> list[HostedMatch]:
        ties = [legs for legs in _ties(self.games).values() if not any(self.games[each].is_fixed for each in legs)]
        chance, tries = random.Random(0), min(MAX_TRIES, max(MIN_TRIES, TRIES_A_TIE * len(ties))) if ties else 0
        turned: set[int] = set()
        best, cost, least = set(turned), 0, 0
        for done in range(tries):
            legs = chance.choice(ties)
            change = self._turn(legs)
            if change > 0 and chance.random() > math.exp(-change / (TEMPERATURE * (1 - done / tries))):
                self._turn(legs)
                continue
            turned.symmetric_difference_update(legs)
            cost += change
            if cost < least:
                best, least = set(turned), cost
        return [game.turned() if place in best else game for place, game in enumerate(self.games)]

    def _turn(self, legs: Sequence[int]) -> int:
        """Returns what that adds to the cost."""
        change = 0
        for pair in (self.games[legs[0]].home, self.games[legs[0]].away):
            change -= self._cost(pair)
            for place in legs:
                self.homes[pair] ^= self.bits[place, pair]
                self.rounds[pair] ^= 1 << self.games[place].round
            change += self._cost(pair)
        return change

    def _cost(self, pair: int) -> int:
        homes, played = self.homes[pair], self.played[pair]
        repeats = ~(homes ^ (homes >> 1)) & ((1 << (played - 1)) - 1)
        runs = repeats.bit_count() + THREE_RUNNING * (repeats & (repeats >> 1)).bit_count()
        excess = abs(2 * homes.bit_count() - played) // 2
        return runs + OUT_OF_BALANCE * excess + AT_HOME_TOGETHER * self._clashes(pair)

    def _clashes(self, pair: int) -> int:
        return sum((self.rounds[pair] & self.rounds[other]).bit_count() for other in self.sharers.get(pair, ()))
