"""Caches a tournament's matches as JSON. A reader writes afresh only those that play has touched."""

import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from tournament.core.cache import RevisionCache
from tournament.matches.selectors.matches import listed_matches, matches_being_played
from tournament.models import Match, Tournament

BYTES_BESIDE_A_ROW = 300
MAX_AFRESH = 2000  # more ids than these would make too long a query

Rows = Mapping[int, bytes]  # each match as JSON, by its id and in order


@dataclass(frozen=True, slots=True)
class _CachedRows:
    logs: set[tuple[int, int, int]]  # each sheet's match, id and length
    rows: Rows

    def size(self) -> int:
        return sum(map(len, self.rows.values())) + BYTES_BESIDE_A_ROW * (1 + len(self.rows))


_written: RevisionCache[_CachedRows] = RevisionCache(_CachedRows.size)
_writing = threading.Lock()  # or each of a crowd's threads would write the same list


def shared_rows(tournament: Tournament, write: Callable[[QuerySet[Match]], Rows], variant: Hashable) -> Rows:
    """Returns what `write` gives for all listed matches. Within an outline only a log, or the chances, can change."""
    matches = listed_matches(tournament)
    logs = set(tournament.sheets.values_list("match", "pk", "length"))  # first, so that no row is older than these
    with _writing:
        written = _written.get(tournament, lambda: _CachedRows(logs, write(matches)), variant)
    touched = {match for match, *_sheet in logs ^ written.logs if match}
    touched.update(matches_being_played(tournament).values_list("pk", flat=True))
    if len(touched) > MAX_AFRESH:
        return write(matches)
    return {**written.rows, **write(matches.filter(pk__in=touched))} if touched else written.rows
