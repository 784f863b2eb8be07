"""Works out a season's ranking, from the points that each final place gives."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Finish(NamedTuple):
    who: Hashable
    tournament: int
    place: int


class Share(NamedTuple):
    """Holds what one tournament gave. A club has a place for each of its pairs."""

    tournament: int
    places: list[int]
    points: int
    counts: bool


@dataclass(frozen=True, slots=True)
class Total:
    rank: int
    who: Hashable
    points: int
    shares: list[Share]


def points_for(place: int, points: Sequence[int]) -> int:
    return points[place - 1] if place <= len(points) else 0


def season_ranking(finishes: Iterable[Finish], points: Sequence[int], best_of: int | None = None) -> list[Total]:
    """Returns the totals, best first, with ranks that run 1, 2, 2, 4. Shares keep the order of `finishes`."""
    places: dict[Hashable, dict[int, list[int]]] = {}
    for who, tournament, place in finishes:
        places.setdefault(who, {}).setdefault(tournament, []).append(place)
    shares = {who: _shares(own, points, best_of) for who, own in places.items()}
    sums = {who: sum(share.points for share in own if share.counts) for who, own in shares.items()}
    ranking: list[Total] = []
    for position, who in enumerate(sorted(sums, key=lambda each: -sums[each]), 1):
        rank = ranking[-1].rank if ranking and ranking[-1].points == sums[who] else position
        ranking.append(Total(rank, who, sums[who], shares[who]))
    return ranking


def _shares(places: dict[int, list[int]], points: Sequence[int], best_of: int | None) -> list[Share]:
    earned = {tournament: sum(points_for(place, points) for place in own) for tournament, own in places.items()}
    best = sorted(earned, key=lambda tournament: -earned[tournament])[:best_of] if best_of else earned
    return [Share(tournament, places[tournament], earned[tournament], tournament in best) for tournament in places]
