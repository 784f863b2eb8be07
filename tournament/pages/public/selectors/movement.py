"""Works out the places that each pair of a table gained or lost with the last round."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from tournament.core.cache import MemoryCache
from tournament.stages.selectors.standing_queries import LOGGED
from tournament.stages.selectors.standings import StageStandings

Outcome = tuple[Any, ...]  # as `result_of` takes it, after its round's number
_ROUND, _HOW, _PAIR = 0, 1, 3
BYTES_AN_OUTCOME = 250

# The ranks before a round, with all that they rest on. That round's results change none of it.
_earlier: MemoryCache[tuple[object, dict[int, int]]] = MemoryCache(megabytes=16)


def moves_in(table: StageStandings, outcomes: Sequence[Outcome]) -> dict[int, int]:
    """Returns the places gained, or lost if negative, by each pair that has moved."""
    groups = {entrant: member.group for entrant, member in table.members.items()}
    last = _last_rounds(outcomes, groups)
    if not last:
        return {}
    before = _ranks(table, [each[1:] for each in outcomes if each[_ROUND] != last.get(groups.get(each[_PAIR], 0))])
    rows = (row for group in last for row in table.tables[group])
    return {row.entrant: move for row in rows if (move := before[row.entrant] - row.rank)}


def _last_rounds(outcomes: Sequence[Outcome], groups: dict[int, int]) -> dict[int, int]:
    """Returns each group's last round with results, unless that is its first.

    A match that was played weeks ahead does not make its round the last: that takes results in the round before, or
    in most of its own matches.
    """
    played: dict[int, Counter[int]] = defaultdict(Counter)
    for each in outcomes:
        if each[_HOW] in LOGGED and each[_PAIR] in groups:
            played[groups[each[_PAIR]]][each[_ROUND]] += 1
    sizes, last = Counter(groups.values()), {}
    for group, counts in played.items():
        for number in sorted(counts)[1:]:
            if number - 1 in counts or 4 * counts[number] > sizes[group]:
                last[group] = number
    return last


def _ranks(table: StageStandings, outcomes: list[Outcome]) -> dict[int, int]:
    """Ranks the pairs by some of the outcomes. Adjustments and rulings count as they do now, so they move nobody."""
    stage = table.stage
    terms = table.tiebreaks, stage.league_points, stage.walkover_score, stage.option_layers, stage.system
    basis = outcomes, table.members, table.changes, table.decisions, terms
    key = stage.pk, tuple(table.tables)
    kept = _earlier.get(key)
    if kept is None or kept[0] != basis:
        earlier = StageStandings(stage)
        earlier.members, earlier.tiebreaks, earlier.outcomes = table.members, table.tiebreaks, outcomes
        earlier.adjustments, earlier.decisions = table.adjustments, table.decisions
        kept = basis, {row.entrant: row.rank for rows in earlier.tables.values() for row in rows}
        _earlier.set(key, kept, BYTES_AN_OUTCOME * (len(outcomes) + 3 * len(table.members)))
    return kept[1]
