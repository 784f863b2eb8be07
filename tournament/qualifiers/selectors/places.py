"""Works out who holds the places asked of a source, once declines and rulings are counted. It reads no database."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournament.models import QualifierSource
from tournament.rosters.names import search_key

FINAL_RANKING = "final"  # a group's table is "STAGE/GROUP", by their numbers

Levels = list[list[int]]  # pairs' numbers, the best first. Those in one list are level


class Place(NamedTuple):
    table: str
    place: int  # 1 is the first, and -1 the last
    into: str = ""

    @property
    def precedence(self) -> tuple[bool, int]:
        return self.place < 0, abs(self.place)


@dataclass(frozen=True, slots=True)
class PlaceHolders:
    holders: dict[Place, int | None]  # by precedence. None where nobody is left to take it
    ties: Levels  # each is across the places, so `holders` is a guess while there is any

    @property
    def pairs(self) -> dict[int, Place]:
        """Returns each pair with the first place that it holds."""
        first: dict[int, Place] = {}
        for place, pair in self.holders.items():
            if pair is not None:
                first.setdefault(pair, place)
        return first

    @property
    def groups(self) -> dict[int, str]:
        """Returns the group that each pair should be in. Two pairs that only change places leave it as it was."""
        return {pair: search_key(place.into) for pair, place in self.pairs.items()}


def places_of(row: QualifierSource) -> list[Place]:
    return [Place(**each) for each in row.places]


def outcome_of(row: QualifierSource, tables: Mapping[str, Levels] | None = None) -> PlaceHolders:
    """Returns who holds each place, by the tables that the places were taken from unless others are given."""
    places, declined = sorted(places_of(row), key=lambda place: place.precedence), set(row.declined)
    holders: dict[Place, int | None] = dict.fromkeys(places)
    blocks: Levels = []
    for table, ranked in (row.tables if tables is None else tables).items():
        levels = [part for level in ranked for part in _split(level, row.rulings, declined)]
        order, own = [pair for level in levels for pair in level], [place for place in places if place.table == table]
        holders.update(_count_off([place for place in own if place.place > 0], order, declined))
        holders.update(_count_off([place for place in own if place.place < 0], order[::-1], declined))
        groups = PlaceHolders({place: holders[place] for place in own}, []).groups
        blocks += [level for level in levels if len({groups.get(pair) for pair in level}) > 1]
    return PlaceHolders(holders, [list(tie) for tie in dict.fromkeys(map(tuple, blocks))])


def _count_off(places: Sequence[Place], order: Sequence[int], declined: Collection[int]) -> dict[Place, int | None]:
    """Gives each place to a pair. Whoever steps into a place leaves its own to the next in turn."""
    holders, index = {}, -1
    for place in places:
        index = max(index + 1, abs(place.place) - 1)
        while index < len(order) and order[index] in declined:
            index += 1
        holders[place] = order[index] if index < len(order) else None
    return holders


def _split(level: list[int], rulings: Sequence[Levels], declined: set[int]) -> Iterator[list[int]]:
    """Splits a tie by its latest ruling.

    A ruling says nothing of a tie that another pair has joined since. A pair that declines is in nobody's way.
    """
    tied = set(level)
    for ruling in (*reversed(rulings), [*([pair] for pair in level if pair in declined), list(tied - declined)]):
        parts = [part for each in ruling if (part := sorted(tied.intersection(each)))]
        if len(parts) > 1 and sorted(pair for part in parts for pair in part) == sorted(level):
            for part in parts:
                yield from _split(part, rulings, declined)
            return
    yield level
