"""A season's ranking, by player, pair or club."""

from collections.abc import Hashable, Iterator
from enum import StrEnum
from functools import lru_cache

from tournament.formats.season import Finish, Total, season_ranking
from tournament.series.selectors.counts import Count, Counted, Entry


class By(StrEnum):
    PLAYER = "player"
    PAIR = "pair"
    CLUB = "club"


def finished_in(count: Count, season: str) -> list[Counted]:
    return [each for each in count.editions.values() if each.edition.is_finished and each.tournament.season == season]


def ranking_of(count: Count, season: str, by: By) -> list[Total]:
    return _ranking(tuple(finished_in(count, season)), tuple(count.series.points), count.series.best_of, by)


def latest_entries(count: Count, season: str) -> dict[Hashable, Entry]:
    """Of each pair, which goes by the name that it last had."""
    return _latest_entries(tuple(finished_in(count, season)))


@lru_cache(maxsize=12)
def _latest_entries(editions: tuple[Counted, ...]) -> dict[Hashable, Entry]:
    return {entry.pair: entry for each in editions for entry in each.entries.values()}


@lru_cache(maxsize=12)
def _ranking(editions: tuple[Counted, ...], points: tuple[int, ...], best_of: int | None, by: By) -> list[Total]:
    return season_ranking((finish for each in editions for finish in _finishes(each, by)), points, best_of)


def _finishes(edition: Counted, by: By) -> Iterator[Finish]:
    """A player who is in two pairs of one tournament has the better place."""
    placed = sorted(
        ((entry.typed.place, entry) for entry in edition.entries.values() if entry.typed.place),
        key=lambda each: each[0],
    )
    seen: set[Hashable] = set()
    for place, entry in placed:
        earners: tuple[Hashable, ...] = (
            entry.players if by is By.PLAYER else (entry.pair if by is By.PAIR else entry.club,)
        )
        for who in earners:
            if who and (by is By.CLUB or who not in seen):
                seen.add(who)
                yield Finish(who, entry.tournament, place)
