"""Builds the table of a group, a league or a Swiss stage, in which each row says why it is above the next."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, pairwise, takewhile
from operator import attrgetter, eq

from tournament.formats.seeding import shuffled
from tournament.formats.tiebreaks import (
    GROUP_TIEBREAKS,
    HEAD_TO_HEAD_TIEBREAKS,
    Change,
    Record,
    Result,
    Tiebreak,
    tally,
)

Amount = int | Fraction  # a fraction only where records are taken per match
# Orders set by a play-off, lots or the organizer, oldest first. One settles a dead tie only if it names every
# pair in it, so a correction that brings another pair into the tie opens it again.
# One that leaves some of its pairs level gives each pair's rank instead.
Decisions = Sequence[Sequence[int] | Mapping[int, int]]


# Neither is ever changed, but a frozen one takes four times as long to make.
@dataclass(slots=True, unsafe_hash=True)
class Reason:
    criterion: Tiebreak | None  # none where a decision settled a dead tie
    above: Amount = 0
    below: Amount = 0
    among: tuple[int, ...] = ()  # the pairs of the head-to-head table, if the amounts come from one


@dataclass(slots=True, unsafe_hash=True)
class TableRow:
    rank: int
    entrant: int
    record: Record
    reason: Reason | None  # why it is above the next row; none if it is level with it, or last


def standings(
    entrants: Sequence[int],
    results: Sequence[Result],
    tiebreaks: Sequence[Tiebreak] = GROUP_TIEBREAKS,
    decisions: Decisions = (),
    withdrawn: Collection[int] = (),
    changes: Iterable[Change] = (),
) -> list[TableRow]:
    """Returns the table's rows, best first.

    Pairs level on everything share a rank, and keep the order of `entrants`. Those that have withdrawn come last. Their
    results count, so the order of the rest stays as it was. `changes` count everywhere but in a head-to-head table.
    """
    records, gone = tally(results, changes), set(withdrawn).intersection(entrants)
    rows: list[TableRow] = []
    for listed in filter(None, (set(entrants) - gone, gone)):
        ranked = _Ranking(records, results, decisions, listed).rows(entrants, tiebreaks)
        rows += [replace(row, rank=row.rank + len(rows)) for row in ranked] if rows else ranked
    return rows


def compare_records(
    records: Mapping[int, Record], tiebreaks: Sequence[Tiebreak], decisions: Decisions = (), *, per_match: bool = False
) -> list[TableRow]:
    """Returns a table of pairs that have not met, such as the runners-up of different groups."""
    return _Ranking(records, (), decisions, records.keys(), per_match=per_match).rows(list(records), tiebreaks)


def decided_levels(tied: Iterable[int], decisions: Decisions) -> list[list[int]]:
    """Returns the tied pairs in levels, best first, by the latest decision that names them all and parts them."""
    level = list(tied)
    for decision in reversed(decisions):
        ranks = decision if isinstance(decision, Mapping) else {each: rank for rank, each in enumerate(decision)}
        if ranks.keys() >= set(level) and len({ranks[each] for each in level}) > 1:
            parts = groupby(sorted(level, key=ranks.__getitem__), key=ranks.__getitem__)
            return [each for _rank, part in parts for each in decided_levels(part, decisions)]
    return [level]


def with_decisions(rows: Iterable[TableRow], decisions: Decisions) -> list[TableRow]:
    """Returns a table's rows, with those that share a rank parted as far as the decisions part them."""
    ranked: list[TableRow] = []
    for rank, sharing in groupby(rows, key=lambda row: row.rank):
        tied = {row.entrant: row for row in sharing}
        for level in decided_levels(tied, decisions):
            ranked += [replace(tied[each], rank=rank) for each in level]
            rank += len(level)
    return ranked


def draw_lots(tied: Iterable[int], random_seed: int) -> list[int]:
    """Orders the tied pairs by lot. The result depends on the random seed alone, and not on the order given."""
    return shuffled(sorted(tied), random_seed)


# Pairs that are level, and why the last of them is above the next tier.
_Tier = tuple[Sequence[int], Reason | None]


class _Ranking:
    def __init__(
        self,
        records: Mapping[int, Record],
        results: Sequence[Result],
        decisions: Decisions,
        listed: Set[int],
        *,
        per_match: bool = False,
    ) -> None:
        self.listed = listed  # the others get no row, but count in a head-to-head table
        self.records = records
        self.decisions = decisions
        self.per_match = per_match
        self.results = results
        self._by_a: defaultdict[int, list[Result]] = defaultdict(list)  # filled at the first head-to-head table

    def rows(self, entrants: Sequence[int], tiebreaks: Sequence[Tiebreak]) -> list[TableRow]:
        rows: list[TableRow] = []
        for level, reason in self._separate((entrants, None), tiebreaks):
            rank = len(rows) + 1
            for each in level:
                rows.append(TableRow(rank, each, self.records[each], reason if each == level[-1] else None))
        return rows

    def _separate(self, tier: _Tier, tiebreaks: Sequence[Tiebreak]) -> list[_Tier]:
        if len(tier[0]) < 2:
            return [tier]
        if not tiebreaks:
            return self._decide(tier)
        plain = list(takewhile(lambda criterion: criterion != Tiebreak.HEAD_TO_HEAD, tiebreaks))
        parts = self._split(tier, plain, self.records, per_match=self.per_match) if plain else self._head_to_head(tier)
        rest = tiebreaks[len(plain) or 1 :]
        return [each for part in parts for each in (self._separate(part, rest) if len(part[0]) > 1 else [part])]

    def _results_as_a(self) -> Mapping[int, list[Result]]:
        if not self._by_a:
            for result in self.results:
                self._by_a[result.a].append(result)
        return self._by_a

    def _head_to_head(self, tier: _Tier) -> list[_Tier]:
        """Splits a tier by the matches among its pairs.

        All its criteria are applied before it starts again among those who are still level.
        """
        among, tied = tuple(tier[0]), set(tier[0])
        if len(among) < 2:
            return [tier]
        as_a = self._results_as_a()
        records = tally([result for entrant in among for result in as_a[entrant] if result.b in tied])
        parts = self._split(tier, HEAD_TO_HEAD_TIEBREAKS, records, among)
        return (
            parts if len(parts[0][0]) == len(among) else [each for part in parts for each in self._head_to_head(part)]
        )

    def _decide(self, tier: _Tier) -> list[_Tier]:
        *upper, last = decided_levels(filter(self.listed.__contains__, tier[0]), self.decisions)
        return [*((level, Reason(None)) for level in upper), (last, tier[1])]

    def _split(
        self,
        tier: _Tier,
        criteria: Sequence[Tiebreak],
        records: Mapping[int, Record],
        among: tuple[int, ...] = (),
        *,
        per_match: bool = False,
    ) -> list[_Tier]:
        """Splits a tier by each criterion in turn, in one sort."""
        read = attrgetter(*map(str, criteria), "played")
        levels: dict[tuple[Amount, ...], list[int]] = {}
        for entrant in tier[0]:
            amounts = read(records[entrant])
            key = tuple(Fraction(each, amounts[-1] or 1) for each in amounts[:-1]) if per_match else amounts[:-1]
            levels.setdefault(key, []).append(entrant)
        ordered = sorted((key for key, level in levels.items() if not self.listed.isdisjoint(level)), reverse=True)
        parts: list[_Tier] = []
        for upper, lower in pairwise(ordered):
            first = list(map(eq, upper, lower)).index(False)
            parts.append((levels[upper], Reason(criteria[first], upper[first], lower[first], among)))
        return [*parts, (levels[ordered[-1]], tier[1])]
