"""Works out a season's ranking, by player, pair or club."""

from collections.abc import Hashable, Iterator
from enum import StrEnum

from tournament.formats.season import Finish, Total, season_ranking
from tournament.series.selectors.counts import CountedEdition, SeriesCount, SeriesEntry


class By(StrEnum):
    PLAYER = "player"
    PAIR = "pair"
    CLUB = "club"


def finished_in(count: SeriesCount, season: str) -> list[CountedEdition]:
    return [each for each in count.editions.values() if each.edition.is_finished and each.tournament.season == season]


def ranking_of(count: SeriesCount, season: str, by: By) -> list[Total]:
    editions, points, best_of = tuple(finished_in(count, season)), tuple(count.series.points), count.series.best_of
    if not editions:  # an address can name any season, and nothing is kept for those
        return []
    finishes = (finish for each in editions for finish in _finishes(each, by))
    return count.once((season, by), (editions, points, best_of), lambda: season_ranking(finishes, points, best_of))


def latest_entries(count: SeriesCount, season: str) -> dict[Hashable, SeriesEntry]:
    """Returns each pair's latest entry in a season, since it goes by the name that it last had."""
    if not (editions := tuple(finished_in(count, season))):
        return {}
    entries = (entry for each in editions for entry in each.entries.values())
    return count.once((season, SeriesEntry), editions, lambda: {entry.pair: entry for entry in entries})


def _finishes(edition: CountedEdition, by: By) -> Iterator[Finish]:
    """Yields each one's final place. A player who is in two pairs of one tournament has the better place."""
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
