"""Moves pairs between the seats of a draw so that mates, of a club or of a group, stand apart."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

Label = str | int  # a pair with no mates is labelled with its own id
Swap = tuple[int, int]


class Seating:
    """Moves pairs between the seats of a draw, to keep mates apart.

    Seats are indexes into the seed order. A pair may only move to a seat of the same pot.
    """

    def __init__(self, order: Sequence[int], pots: Sequence[int], mates: Mapping[int, str]) -> None:
        self.order = list(order)
        self.pots = pots
        self.labels: list[Label] = [mates.get(entrant) or entrant for entrant in order]

    def swap(self, first: int, second: int) -> None:
        self.order[first], self.order[second] = self.order[second], self.order[first]
        self.labels[first], self.labels[second] = self.labels[second], self.labels[first]

    def spread_over_bracket(self, lines: Sequence[int]) -> None:
        """Shares mates between the halves, then the quarters, and so on. Lines past the last seat are byes."""
        if len(lines) <= 2:
            return
        halves = lines[: len(lines) // 2], lines[len(lines) // 2 :]
        # Pot by pot, so that a group's first two are parted before its third and fourth are.
        for end in self._pot_ends(lines):
            upper, lower = (sorted(seat for seat in half if seat < end) for half in halves)
            self._even_out(upper, lower)
        for half in halves:
            self.spread_over_bracket(half)

    def spread_over_groups(self, groups: Sequence[Sequence[int]]) -> None:
        while sum(self._relieve(groups, index) for index in range(len(groups))):
            pass

    def _pot_ends(self, lines: Sequence[int]) -> list[int]:
        seats = sorted(seat for seat in lines if seat < len(self.order))
        sizes = Counter(self.pots[seat] for seat in seats)
        ends = {self.pots[seat]: seat + 1 for seat in seats if sizes[self.pots[seat]] > 1}
        return sorted({*ends.values(), len(self.order)}) if ends else []

    def _relieve(self, groups: Sequence[Sequence[int]], index: int) -> bool:
        """Trades with the nearest group that can take one of this group's mates."""
        counts = Counter(self.labels[seat] for seat in groups[index])
        crowded = {label: count for label, count in counts.items() if count > 1}
        if not crowded:
            return False
        for other in sorted(range(len(groups)), key=lambda other: abs(other - index)):
            there = [self.labels[seat] for seat in groups[other]]
            has_room = any(there.count(label) < count - 1 for label, count in crowded.items())
            if has_room and self._even_out(groups[index], groups[other]):
                return True
        return False

    def _even_out(self, first: Sequence[int], second: Sequence[int]) -> bool:
        """Shares every label between two sets of seats as evenly as the pots allow. Says whether any pair moved."""
        moved = False
        while swaps := self._improvement(first, second) or self._improvement(second, first):
            moved = True
            for swap in swaps:
                self.swap(*swap)
        return moved

    def _improvement(self, heavy: Sequence[int], light: Sequence[int]) -> list[Swap]:
        surplus = Counter(self.labels[seat] for seat in heavy)
        surplus.subtract(Counter(self.labels[seat] for seat in light))
        leaving: defaultdict[Label, list[int]] = defaultdict(list)
        arriving: defaultdict[int, list[int]] = defaultdict(list)
        for seat in reversed(heavy):  # the lowest seeds move first
            leaving[self.labels[seat]].append(seat)
        for seat in reversed(light):
            arriving[self.pots[seat]].append(seat)
        chains = (self._chain(label, surplus, leaving, arriving) for label in leaving if surplus[label] > 1)
        return next(filter(None, chains), [])

    def _chain(
        self, start: Label, surplus: Counter[Label], leaving: Mapping[Label, list[int]], arriving: dict[int, list[int]]
    ) -> list[Swap]:
        """Returns the shortest run of swaps that passes one pair of `start` across, and ends at a label with room."""
        routes: dict[Label, list[Swap]] = {start: []}
        unused = dict(arriving)
        queue = [start]
        for label in queue:
            for seat in leaving.get(label, ()):
                for other in unused.pop(self.pots[seat], ()):
                    reached = self.labels[other]
                    if reached not in routes:
                        routes[reached] = [*routes[label], (seat, other)]
                        if surplus[reached] < surplus[start] - 2:
                            return routes[reached]
                        queue.append(reached)
        return []
