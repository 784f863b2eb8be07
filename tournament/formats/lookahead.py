"""Keeps a small Swiss field from pairing itself into a round that cannot be paired."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

MAX_FIELD = 16
# Withdrawals can make the later rounds impossible, and proving that may take very long.
MAX_TRIES = 20_000

Matching = tuple[tuple[int, int], ...]
Rivals = tuple[int, ...]  # for each place, a bit for every place that it has yet to meet


def avoid_dead_end(
    best: Matching, costs: Mapping[tuple[int, int], int], unplayed: Iterable[tuple[int, int]], rounds_after: int
) -> Matching:
    """Returns the cheapest matching of `costs` that leaves the later rounds room in `unplayed`, or else `best`."""
    places = 2 * len(best)
    rivals = _toggled((0,) * places, unplayed)
    rounds = min(rounds_after, _fewest_rivals(rivals) - 1)
    search = _Search()
    if search.lasts(_toggled(rivals, best), rounds):
        return best
    others = islice(_matchings(_toggled((0,) * places, costs), 2**places - 1), MAX_TRIES)
    ranked = sorted(others, key=lambda matching: sum(costs[edge] for edge in matching))
    return next((matching for matching in ranked if search.lasts(_toggled(rivals, matching), rounds)), best)


class _Search:
    def __init__(self) -> None:
        self.tries = 0
        self.dead_ends: set[Rivals] = set()

    def lasts(self, rivals: Rivals, rounds: int) -> bool:
        if rounds <= 0 or _fewest_rivals(rivals) - (rounds - 1) >= len(rivals) // 2:
            return True
        if rivals in self.dead_ends or self.tries > MAX_TRIES:
            return False
        for matching in _matchings(rivals, 2 ** len(rivals) - 1):
            self.tries += 1
            if self.lasts(_toggled(rivals, matching), rounds - 1):
                return True
            if self.tries > MAX_TRIES:
                break
        self.dead_ends.add(rivals)
        return False


def _matchings(rivals: Rivals, unpaired: int) -> Iterator[Matching]:
    if not unpaired:
        yield ()
        return
    first = (unpaired & -unpaired).bit_length() - 1
    for second in range(first + 1, len(rivals)):
        if (rivals[first] & unpaired) >> second & 1:
            for rest in _matchings(rivals, unpaired ^ (1 << first | 1 << second)):
                yield ((first, second), *rest)


def _toggled(rivals: Rivals, edges: Iterable[tuple[int, int]]) -> Rivals:
    bits = list(rivals)
    for a, b in edges:
        bits[a] ^= 1 << b
        bits[b] ^= 1 << a
    return tuple(bits)


def _fewest_rivals(rivals: Rivals) -> int:
    return min(bits.bit_count() for bits in rivals)
