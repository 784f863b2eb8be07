"""Shuffles the pairs of a draw, and says where each seed stands in a bracket."""

import random
from collections.abc import Sequence


def bracket_order(size: int) -> list[int]:
    """Returns the seeds from the top of a bracket to its foot, so that the best meet last. `size` is a power of two."""
    order = [1]
    while len(order) < size:
        total = 2 * len(order) + 1
        order = [seed for better in order for seed in (better, total - better)]
    return order


def shuffled(entrants: Sequence[int], random_seed: int) -> list[int]:
    """Returns the entrants in a random order.

    The same seed gives the same order, so a draw can be repeated to show that it was fair.
    """
    generator = random.Random(random_seed)
    # Only random() is promised to give the same numbers on every version of Python; shuffle() is not.
    return sorted(entrants, key=lambda _entrant: generator.random())
