"""Decides whether a pair of one tournament is a pair of another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tournament.models import Entrant
from tournament.rosters.names import pair_key, search_key


class Lookalikes:
    """Finds a pair among others by its players.

    A name alone is enough only where players and clubs do not say otherwise, since every town has its "Els Cunyats".
    """

    def __init__(self, entrants: Iterable[Entrant]) -> None:
        self._by_players: dict[tuple[str, ...], list[Entrant]] = defaultdict(list)
        self._by_name: dict[tuple[str, ...], list[Entrant]] = defaultdict(list)
        for entrant in entrants:
            self.add(entrant)

    def add(self, entrant: Entrant) -> None:
        self._by_name[pair_key(entrant.name)].append(entrant)
        self._by_players[_players_key(entrant)].append(entrant)

    def of(self, pair: Entrant) -> Iterator[Entrant]:
        if len(pair.players) > 1:
            yield from self._by_players[_players_key(pair)]
        for other in (*self._by_name[pair_key(pair.name)], *self._by_players[pair_key(pair.name)]):
            has_other_players = pair.players and other.players and _players_key(pair) != _players_key(other)
            has_another_club = pair.club and other.club and search_key(pair.club) != search_key(other.club)
            if not (has_other_players or has_another_club):
                yield other


def _players_key(pair: Entrant) -> tuple[str, ...]:
    return pair_key(" / ".join(pair.players) or pair.name)
