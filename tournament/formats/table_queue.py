"""Sends playable matches to free tables."""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple


class Playable(NamedTuple):
    """A match that may be called now: both pairs known, its round open, not postponed, at no table."""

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
    """The match for each table that can have one. `busy` holds entrants; `tables_in_use` counts tables by stage.

    Each table goes to the stage that holds the fewest, and there to the earliest match whose pairs are both free.
    """
    queues: dict[int, deque[Playable]] = {}
    for match in sorted(playable):
        if match.stage not in queues:
            queues[match.stage] = deque()
        queues[match.stage].append(match)
    seated, held = set(busy), Counter(tables_in_use or {})
    calls: dict[int, Playable] = {}
    for table in free_tables:
        candidates = [first for queue in queues.values() if (first := _first_free(queue, seated))]
        if not candidates:
            break
        calls[table] = called = min(candidates, key=lambda match: (held[match.stage], match.round, match.stage))
        seated.update(called.entrants)
        held[called.stage] += 1
    return calls


def _first_free(queue: deque[Playable], seated: set[int]) -> Playable | None:
    while queue and not seated.isdisjoint(queue[0].entrants):
        queue.popleft()
    return queue[0] if queue else None
