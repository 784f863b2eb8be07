"""Works out who goes on from a stage's tables: the first of each group, and the best of those who come next."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tournament.formats.standings import Decisions, TableRow, compare_records, with_decisions
from tournament.formats.tiebreaks import GROUP_TIEBREAKS, Tiebreak, without_head_to_head


@dataclass(frozen=True, slots=True)
class Qualifier:
    entrant: int
    group: int
    place: int  # in its group, not counting pairs that withdrew


@dataclass(frozen=True, slots=True)
class Tie:
    """Holds pairs that are level on everything, of whom only some fit above a cut."""

    entrants: tuple[int, ...]
    places: int  # how many of them fit
    group: int | None  # none among the runners-up of different groups


@dataclass(frozen=True, slots=True)
class Qualification:
    qualifiers: tuple[Qualifier, ...]  # in the next stage's seed order; empty while there are ties
    ties: tuple[Tie, ...]
    runners_up: tuple[TableRow, ...]  # the table that the best runners-up are taken from
    per_match: bool  # the groups are uneven, so records across groups are divided by the matches played


def qualify(
    tables: Mapping[int, Sequence[TableRow]],
    advance: int,
    *,
    best_runners_up: int = 0,
    tiebreaks: Sequence[Tiebreak] = GROUP_TIEBREAKS,
    decisions: Decisions = (),
    withdrawn: Collection[int] = (),
    annulled: Collection[int] = (),
) -> Qualification:
    """Returns the qualifiers, or the ties to settle first.

    `tables` are by group number. Seeds go by place in the group, then by record. Of the `withdrawn`, those `annulled`
    leave their group the smaller by one.
    """
    per_match = len({sum(row.entrant not in annulled for row in rows) for rows in tables.values()}) > 1
    present = {group: _still_present(rows, withdrawn, decisions) for group, rows in tables.items()}
    group_of = {row.entrant: group for group, rows in present.items() for row in rows}

    def across_groups(place: int) -> list[TableRow]:
        records = {rows[place - 1].entrant: rows[place - 1].record for rows in present.values() if len(rows) >= place}
        return compare_records(records, without_head_to_head(tiebreaks), decisions, per_match=per_match)

    runners_up = across_groups(advance + 1) if best_runners_up else []
    ties = [tie for group, rows in present.items() for tie in _ties_at(rows, advance, group)]
    # Each step waits for the one before, which may change who the runners-up are.
    ties = ties or _ties_for_runner_up(present, runners_up, advance, best_runners_up)
    ties = ties or _ties_at(runners_up, best_runners_up, None)
    places = [*(across_groups(place) for place in range(1, advance + 1)), runners_up[:best_runners_up]]
    qualifiers = [
        Qualifier(row.entrant, group_of[row.entrant], place) for place, rows in enumerate(places, 1) for row in rows
    ]
    return Qualification(() if ties else tuple(qualifiers), tuple(ties), tuple(runners_up), per_match)


def _still_present(rows: Sequence[TableRow], withdrawn: Collection[int], decisions: Decisions) -> list[TableRow]:
    """Returns the rows of the pairs that have not withdrawn, with the decisions applied again.

    A decision need not name a pair that withdrew, so it can settle a tie that the table still shows.
    """
    return with_decisions((row for row in rows if row.entrant not in withdrawn), decisions)


def _ties_at(rows: Sequence[TableRow], cut: int, group: int | None) -> list[Tie]:
    if not 0 < cut < len(rows) or rows[cut - 1].rank != rows[cut].rank:
        return []
    rank = rows[cut].rank
    tied = tuple(row.entrant for row in rows if row.rank == rank)
    return [Tie(tied, sum(row.rank == rank for row in rows[:cut]), group)]


def _ties_for_runner_up(
    tables: Mapping[int, Sequence[TableRow]], runners_up: Sequence[TableRow], advance: int, best: int
) -> list[Tie]:
    """Returns the ties for a group's runner-up, where that runner-up could go through."""
    contenders = {row.entrant for row in runners_up if row.rank <= best}
    ties = (tie for group, rows in tables.items() for tie in _ties_at(rows, advance + 1, group))
    return [tie for tie in ties if contenders.intersection(tie.entrants)]
