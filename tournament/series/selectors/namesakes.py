"""Tells apart the people who share a name and have met. A name on both sides of one match is two people."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tournament.rosters.identities import identity_key
from tournament.series.selectors.editions import Edition, TypedPair
from tournament.series.selectors.people import People


class Namesake(NamedTuple):
    """Stands for one of the people of a name: a known player, or else the nth of those whom only the matches tell
    apart.
    """

    player: int | None
    nth: int = 0


@dataclass(slots=True)
class _Person:
    namesake: Namesake
    takes_strangers: bool  # a pair that nothing links to anybody may be theirs
    partners: set[str] = field(default_factory=set)
    clubs: set[str] = field(default_factory=set)

    def likeness(self, pair: TypedPair) -> tuple[bool, bool]:
        return not self.partners.isdisjoint(map(identity_key, pair.players)), identity_key(pair.club) in self.clubs

    def remember(self, pair: TypedPair, key: str) -> None:
        self.partners |= set(map(identity_key, pair.players)) - {key}
        self.clubs |= {identity_key(pair.club)} - {""}


def tell_apart(editions: Sequence[Edition], people: People) -> dict[tuple[int, str], Namesake]:
    """Returns, by entrant and name's key, whoever is not the player that the name and the splits would give.

    The earliest editions come first. A pair's player is the one with the same partner, or else with the same club.
    """
    found: dict[tuple[int, str], Namesake] = {}
    for key in sorted({key for edition in editions for key in edition.namesakes_met}):
        family = _Family(key, people, editions)
        for edition in editions:
            for entrant, person in family.place(edition).items():
                if person.namesake.player != people.decided(entrant, key):
                    found[entrant, key] = person.namesake
    return found


class _Family:
    """Holds all the people of one name."""

    def __init__(self, key: str, people: People, editions: Sequence[Edition]) -> None:
        self.key, first = key, people.players.root(people.players.by_key[key].pk)
        self.people = {Namesake(first): _Person(Namesake(first), takes_strangers=True)}
        self.split: dict[int, _Person] = {}
        for pair in (pair for edition in editions for pair in edition.pairs_by_name.get(key, ())):
            if (pair.entrant, key) in people.splits:
                known = Namesake(people.decided(pair.entrant, key))
                self.split[pair.entrant] = self.people.setdefault(known, _Person(known, takes_strangers=False))
                self.split[pair.entrant].remember(pair, key)

    def place(self, edition: Edition) -> dict[int, _Person]:
        """Returns who it is in each of an edition's pairs. The surest cases choose first."""
        met, placed = edition.namesakes_met.get(self.key, set()), dict[int, _Person]()
        pairs = sorted(edition.pairs_by_name.get(self.key, ()), key=self._sureness, reverse=True)
        for pair in pairs:
            rivals = [person for other, person in placed.items() if frozenset((pair.entrant, other)) in met]
            placed[pair.entrant] = self._likeliest(pair, rivals)
        for pair in pairs:
            placed[pair.entrant].remember(pair, self.key)
        return placed

    def _sureness(self, pair: TypedPair) -> tuple[bool, tuple[bool, bool], int]:
        return pair.entrant in self.split, max(each.likeness(pair) for each in self.people.values()), -pair.number

    def _likeliest(self, pair: TypedPair, rivals: Collection[_Person]) -> _Person:
        if (split := self.split.get(pair.entrant)) and split not in rivals:
            return split
        free = (each for each in self.people.values() if each not in rivals)
        if possible := [each for each in free if each.takes_strangers or any(each.likeness(pair))]:
            return max(possible, key=lambda each: each.likeness(pair))
        new = Namesake(None, sum(each.player is None for each in self.people))
        return self.people.setdefault(new, _Person(new, takes_strangers=True))
