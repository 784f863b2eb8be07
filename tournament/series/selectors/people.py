"""Works out whose each typed name is, by what a series' organizers have decided."""

from collections.abc import Sequence
from typing import NamedTuple

from tournament.formats.ratings import Team, Who
from tournament.models import Series, Split
from tournament.rosters.identities import identity_key
from tournament.rosters.names import pair_key


class IdentityRow(NamedTuple):
    """Holds a player's row, or a club's."""

    pk: int
    key: str
    name: str
    merged_into: int | None
    unlike: list[str]
    chosen_name: str
    is_namesake: bool = False
    is_hidden: bool = False
    is_erased: bool = False
    is_automatic: bool = False

    @property
    def can_be_typed(self) -> bool:
        """Returns whether a new pair that is given the name shown gets this player."""
        return not self.is_erased and (not self.is_namesake or bool(self.chosen_name))


class Register:
    def __init__(self, rows: Sequence[IdentityRow]) -> None:
        self.rows = {row.pk: row for row in rows}
        self.by_key = {row.key: row for row in rows if not row.is_namesake}
        self.hidden = {self.root(row.pk) for row in rows if row.is_hidden}
        # Nobody has said which of the two asked to be hidden.
        self.hidden |= {row.pk for row in rows if row.is_automatic and self.keyed(row.key) in self.hidden}

    def root(self, pk: int) -> int:
        """Returns the id at the end of a row's chain of merges."""
        while into := self.rows[pk].merged_into:
            pk = into
        return pk

    def named(self, name: str) -> int | None:
        return self.keyed(identity_key(name))

    def keyed(self, key: str) -> int | None:
        row = self.by_key.get(key)
        return self.root(row.pk) if row else None

    def automatic_namesakes(self, key: str) -> list[int]:
        return sorted(row.pk for row in self.rows.values() if row.is_automatic and row.key == key)


class People:
    def __init__(self, series: Series) -> None:
        self.players = Register([IdentityRow(*row) for row in series.players.values_list(*IdentityRow._fields)])
        self.clubs = Register([IdentityRow(*row) for row in series.clubs.values_list(*IdentityRow._fields[:6])])
        splits = Split.objects.filter(player__series=series).values_list("entrant", "key", "player")
        self.splits = {(entrant, key): player for entrant, key, player in splits if player in self.players.rows}
        self.told_apart: dict[tuple[int, str], int] = {}  # by the matches, where they say otherwise

    def player(self, entrant: int, name: str) -> int | None:
        key = identity_key(name)
        return self.told_apart.get((entrant, key)) or self.decided(entrant, key)

    def decided(self, entrant: int, key: str) -> int | None:
        """Returns the player that the organizers' decisions alone would give."""
        namesake = self.splits.get((entrant, key))
        return self.players.root(namesake) if namesake else self.players.keyed(key)

    def all_of(self, entrant: int, names: Sequence[str]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(filter(None, (self.player(entrant, name) for name in names))))


def team_of(players: Sequence[int], pair_name: str) -> Team:
    """Returns the two who are rated. A pair's name stands in for players who are not known, so that it is rated too."""
    known: list[Who] = [*players[:2]]
    if len(known) < 2:
        known += [f"{place} {pair_key(pair_name)}" for place in range(len(known), 2)]
    return known[0], known[1]
