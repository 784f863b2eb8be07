"""The table of a group, a league or a Swiss stage, in which each row says why it is above the next."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise

from tournament.formats.seeding import shuffled
from tournament.formats.tiebreaks import GROUP_TIEBREAKS, HEAD_TO_HEAD_TIEBREAKS, Record, Result, Tiebreak, tally

Figure = int | Fraction  # a fraction only where figures are taken per match
# Orders set by a play-off, lots or the organizer, oldest first. One settles a dead tie only if it names every
# pair in it, so a correction that brings another pair into the tie opens it again.
Decisions = Sequence[Sequence[int]]


@dataclass(frozen=True, slots=True)
class Reason:
    criterion: Tiebreak | None  # none where a decision settled a dead tie
    above: Figure = 0
    below: Figure = 0
    among: tuple[int, ...] = ()  # the pairs of the head-to-head table, if the figures come from one


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    entrant: int
    record: Record
    reason: Reason | None  # why it is above the next row; none if it is level with it, or last


def standings(
    entrants: Sequence[int],
    results: Sequence[Result],
    tiebreaks: Sequence[Tiebreak] = GROUP_TIEBREAKS,
    decisions: Decisions = (),
) -> list[Row]:
    """Best first. Pairs level on everything share a rank, and keep the order of `entrants`."""
    records = tally(results)
    return _Ranking(records, results, decisions).rows(entrants, tiebreaks)


def compare_records(
    records: Mapping[int, Record], tiebreaks: Sequence[Tiebreak], decisions: Decisions = (), *, per_match: bool = False
) -> list[Row]:
    """A table of pairs that have not met, such as the runners-up of different groups."""
    return _Ranking(records, (), decisions, per_match=per_match).rows(list(records), tiebreaks)


def decided_order(tied: Iterable[int], decisions: Decisions) -> list[int] | None:
    """The tied pairs as the latest decision that names them all has them, if one does."""
    level = set(tied)
    return next((sorted(level, key=each.index) for each in reversed(decisions) if level.issubset(each)), None)


def draw_lots(tied: Iterable[int], random_seed: int) -> list[int]:
    """A decision by lot. It depends on the random seed alone, not on the order in which the pairs are given."""
    return shuffled(sorted(tied), random_seed)


# Pairs that are level, and why the last of them is above the next tier.
_Tier = tuple[Sequence[int], Reason | None]


class _Ranking:
    def __init__(
        self, records: Mapping[int, Record], results: Iterable[Result], decisions: Decisions, *, per_match: bool = False
    ) -> None:
        self.records = records
        self.decisions = decisions
        self.per_match = per_match
        self.results_as_a: defaultdict[int, list[Result]] = defaultdict(list)
        for result in results:
            self.results_as_a[result.a].append(result)

    def rows(self, entrants: Sequence[int], tiebreaks: Sequence[Tiebreak]) -> list[Row]:
        rows: list[Row] = []
        for level, reason in self._separate((entrants, None), tiebreaks):
            rank = len(rows) + 1
            rows += [Row(rank, each, self.records[each], reason if each == level[-1] else None) for each in level]
        return rows

    def _separate(self, tier: _Tier, tiebreaks: Sequence[Tiebreak]) -> list[_Tier]:
        if len(tier[0]) < 2:
            return [tier]
        if not tiebreaks:
            return self._decide(tier)
        criterion, rest = tiebreaks[0], tiebreaks[1:]
        if criterion == Tiebreak.HEAD_TO_HEAD:
            parts = self._head_to_head(tier)
        else:
            parts = _split(tier, criterion, {entrant: self._figure(entrant, criterion) for entrant in tier[0]})
        return [each for part in parts for each in self._separate(part, rest)]

    def _figure(self, entrant: int, criterion: Tiebreak) -> Figure:
        record = self.records[entrant]
        return Fraction(record.figure(criterion), record.played or 1) if self.per_match else record.figure(criterion)

    def _head_to_head(self, tier: _Tier) -> list[_Tier]:
        """All four criteria are applied before it starts again among those who are still level."""
        among, tied = tuple(tier[0]), set(tier[0])
        if len(among) < 2:
            return [tier]
        records = tally([result for entrant in among for result in self.results_as_a[entrant] if result.b in tied])
        parts = [tier]
        for criterion in HEAD_TO_HEAD_TIEBREAKS:
            figures = {entrant: records[entrant].figure(criterion) for entrant in among}
            parts = [each for part in parts for each in _split(part, criterion, figures, among)]
        return parts if len(parts) == 1 else [each for part in parts for each in self._head_to_head(part)]

    def _decide(self, tier: _Tier) -> list[_Tier]:
        order = decided_order(tier[0], self.decisions)
        if order is None:
            return [tier]
        return [*(([entrant], Reason(None)) for entrant in order[:-1]), (order[-1:], tier[1])]


def _split(tier: _Tier, criterion: Tiebreak, figures: Mapping[int, Figure], among: tuple[int, ...] = ()) -> list[_Tier]:
    ordered = sorted(tier[0], key=figures.__getitem__, reverse=True)
    levels = [list(level) for _figure, level in groupby(ordered, key=figures.__getitem__)]
    parts: list[_Tier] = [
        (upper, Reason(criterion, figures[upper[0]], figures[lower[0]], among)) for upper, lower in pairwise(levels)
    ]
    return [*parts, (levels[-1], tier[1])]
