"""Draws the seed order of a stage, with clubmates and group-mates kept apart.

`seeded` is how many of the entrants, from the first, keep their seeds: 0 for a random draw, None for all.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tournament.formats.groups import snake
from tournament.formats.qualifiers import Qualifier
from tournament.formats.seeding import bracket_order, shuffled
from tournament.formats.separation import Seating

Clubs = Mapping[int, str]  # by entrant; empty or missing for none
UNSEEDED_POT = -1


@dataclass(frozen=True, slots=True)
class Draw:
    order: tuple[int, ...]  # seed 1 first
    clashes: int  # matches between clubmates that the draw makes certain: first matches, or once round a group
    group_clashes: int = 0  # the same, between pairs that come from one group


def draw_order(entrants: Sequence[int], *, seeded: int | None = None, random_seed: int = 0) -> list[int]:
    """Returns the seeds, then the rest by lot. It is the whole draw of a Swiss stage."""
    kept = len(entrants) if seeded is None else seeded
    return [*entrants[:kept], *shuffled(entrants[kept:], random_seed)]


def draw_bracket(entrants: Sequence[int], clubs: Clubs, *, seeded: int | None = None, random_seed: int = 0) -> Draw:
    """Draws a bracket of either kind. Seeds never move; the rest are placed so that clubmates meet late."""
    pots = [seat if seeded is None or seat < seeded else UNSEEDED_POT for seat in range(len(entrants))]
    seating = Seating(draw_order(entrants, seeded=seeded, random_seed=random_seed), pots, clubs)
    seating.spread_over_bracket(_lines(len(entrants)))
    _FirstMatches(seating, clubs, {}).part_mates()
    return Draw(tuple(seating.order), bracket_clashes(seating.order, clubs))


def draw_groups(
    entrants: Sequence[int], clubs: Clubs, groups: int, *, seeded: int | None = None, random_seed: int = 0
) -> Draw:
    """Draws the order that `plan_groups` deals.

    Seeded heads of groups never move; other seeds may, within their row of the snake.
    """
    pots = [
        _snake_pot(seat, groups) if seeded is None or seat < seeded else UNSEEDED_POT for seat in range(len(entrants))
    ]
    seating = Seating(draw_order(entrants, seeded=seeded, random_seed=random_seed), pots, clubs)
    seating.spread_over_groups([[seed - 1 for seed in seeds] for seeds in snake(len(entrants), groups)])
    return Draw(tuple(seating.order), group_clashes(seating.order, clubs, groups))


def draw_qualifiers(qualifiers: Sequence[Qualifier], clubs: Clubs, *, groups: int | None = None) -> Draw:
    """Draws a later stage: a bracket, or else `groups` groups.

    Group-mates are parted first, then clubmates. A pair may change seeds with one that finished in the same place.
    Group winners do so only where one would otherwise begin against a pair of its own group, and none loses a bye by
    it.
    """
    several = len({each.group for each in qualifiers}) > 1
    origins = {each.entrant: str(each.group) for each in qualifiers if several}
    order = [each.entrant for each in qualifiers]
    if groups is not None:
        drawn = draw_groups(order, origins or clubs, groups).order
        return Draw(drawn, group_clashes(drawn, clubs, groups), group_clashes(drawn, origins, groups))
    pots = [-seat if each.place == 1 else each.place for seat, each in enumerate(qualifiers)]
    seating = Seating(order, pots, origins)
    seating.spread_over_bracket(_lines(len(order)))
    first_matches = _FirstMatches(seating, origins, origins)
    first_matches.part_mates()
    first_matches.part_winners([seat for seat, each in enumerate(qualifiers) if each.place == 1])
    _FirstMatches(seating, clubs, origins).part_mates()
    return Draw(tuple(seating.order), bracket_clashes(seating.order, clubs), bracket_clashes(seating.order, origins))


def bracket_clashes(order: Sequence[int], clubs: Clubs) -> int:
    """Counts the matches between clubmates that are known at the draw, also those between two pairs that had a bye."""
    rivals = _first_rivals(len(order))
    return sum(_are_mates(clubs, order[seat], order[rival]) for seat, rival in rivals.items() if seat < rival)


def group_clashes(order: Sequence[int], clubs: Clubs, groups: int) -> int:
    counts = Counter(
        (group, club)
        for group, seeds in enumerate(snake(len(order), groups))
        for seed in seeds
        if (club := clubs.get(order[seed - 1]))
    )
    return sum(count * (count - 1) // 2 for count in counts.values())


class _FirstMatches:
    """Undoes the first matches between mates that an even spread leaves, without bringing group-mates any closer."""

    def __init__(self, seating: Seating, clubs: Clubs, origins: Mapping[int, str]) -> None:
        self.seating = seating
        self.clubs = clubs
        self.origins = origins
        self.rivals = _first_rivals(len(seating.order))
        self.line = {seat: line for line, seat in enumerate(_lines(len(seating.order)))}

    def part_mates(self) -> None:
        pots: dict[int, list[int]] = {}
        for seat in reversed(range(len(self.seating.order))):
            pots.setdefault(self.seating.pots[seat], []).append(seat)
        for seat in sorted(self.rivals, reverse=True):
            if self._clashes(seat):
                self._move(seat, pots[self.seating.pots[seat]])

    def part_winners(self, seats: Sequence[int]) -> None:
        """Swaps each group winner that still meets a mate with the nearest winner that rests, or plays, as it does."""
        byes = len(self.line) - len(self.seating.order)
        for seat in reversed(seats):
            if self._clashes(seat):
                alike = (other for other in seats if (other < byes) == (seat < byes))
                self._move(seat, sorted(alike, key=lambda other: abs(other - seat)))

    def _move(self, seat: int, pot: Sequence[int]) -> None:
        order = self.seating.order
        club = self.clubs[order[seat]]
        for other in [other for other in pot if self.clubs.get(order[other]) != club]:
            if self._fits(seat, other) and self._fits(other, seat) and self._swap_unless_closer(seat, other):
                return

    def _clashes(self, seat: int) -> bool:
        return not self._fits(seat, seat)

    def _fits(self, seat: int, target: int) -> bool:
        order = self.seating.order
        return target not in self.rivals or not _are_mates(self.clubs, order[seat], order[self.rivals[target]])

    def _swap_unless_closer(self, seat: int, other: int) -> bool:
        before = self._meeting_rounds(seat, other)
        self.seating.swap(seat, other)
        if self._meeting_rounds(seat, other) >= before:
            return True
        self.seating.swap(seat, other)
        return False

    def _meeting_rounds(self, *seats: int) -> list[int]:
        """Returns the rounds in which the pairs at these seats could meet their group-mates, earliest first."""
        if not self.origins:
            return []
        labels = self.seating.labels
        return sorted(
            (self.line[seat] ^ self.line[mate]).bit_length()
            for seat in seats
            for mate, label in enumerate(labels)
            if mate != seat and label == labels[seat]
        )


def _lines(entrants: int) -> list[int]:
    return [seed - 1 for seed in bracket_order(2 ** (entrants - 1).bit_length())]


def _first_rivals(entrants: int) -> dict[int, int]:
    """Returns each seat's first rival, where the draw alone settles it."""
    lines = _lines(entrants)
    rivals: dict[int, int] = {}
    for width in (2, 4):
        for start in range(0, len(lines), width):
            seats = [seat for seat in lines[start : start + width] if seat < entrants]
            if len(seats) == 2:
                rivals[seats[0]], rivals[seats[1]] = seats[1], seats[0]
    return rivals


def _snake_pot(seat: int, groups: int) -> int:
    return seat if seat < groups else seat - seat % groups


def _are_mates(clubs: Clubs, first: int, second: int) -> bool:
    return bool(clubs.get(first)) and clubs.get(first) == clubs.get(second)
