"""Sends playable matches to free tables."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple


class Playable(NamedTuple):
    """Describes a match that may be called now: both pairs known, its round open, not postponed, at no table."""

    stage: int
    round: int
    number: int
    entrants: tuple[int, int]


def assign_tables(
    playable: Iterable[Playable],
    busy: Collection[int],
    free_tables: Iterable[int],
    tables_in_use: Mapping[int, int] | None = None,
) -> dict[int, Playable]:
    """Returns the match for each table that can have one.

    `busy` holds entrants; `tables_in_use` counts tables by stage. Each table goes to the stage that holds the fewest,
    and there to the earliest match whose pairs are both free.
    """
    by_stage = groupby(sorted(playable), key=lambda match: match.stage)
    return assign_from_queues([list(queue) for _stage, queue in by_stage], busy, free_tables, tables_in_use)


def assign_from_queues(
    queues: Iterable[Iterable[Playable]],
    busy: Collection[int],
    free_tables: Iterable[int],
    tables_in_use: Mapping[int, int] | None = None,
) -> dict[int, Playable]:
    """Does what `assign_tables` does, from each stage's matches in order.

    It reads no further into them than it must.
    """
    seated, held = set(busy), Counter(tables_in_use or {})
    heads = [_first_free(queue, seated) for queue in queues]
    calls: dict[int, Playable] = {}
    for table in free_tables:
        candidates = [first for head in heads if (first := next(head, None))]
        if not candidates:
            break
        calls[table] = called = min(candidates, key=lambda match: (held[match.stage], match.round, match.stage))
        seated.update(called.entrants)
        held[called.stage] += 1
    return calls


def _first_free(queue: Iterable[Playable], seated: set[int]) -> Iterator[Playable]:
    """Gives the same match each time, until one of its pairs is seated."""
    for match in queue:
        while seated.isdisjoint(match.entrants):
            yield match
