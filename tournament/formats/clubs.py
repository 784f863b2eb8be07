"""Builds the club table, which adds each club's pairs together."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

from tournament.formats.standings import Reason, compare_records
from tournament.formats.tiebreaks import GROUP_TIEBREAKS, Change, Record, Result, Tiebreak, tally, without_head_to_head


@dataclass(frozen=True, slots=True)
class ClubRow:
    rank: int
    club: str
    entrants: tuple[int, ...]
    record: Record
    reason: Reason | None


def club_table(
    clubs: Mapping[int, str],
    results: Sequence[Result],
    tiebreaks: Sequence[Tiebreak] = GROUP_TIEBREAKS,
    changes: Sequence[Change] = (),
) -> list[ClubRow]:
    """Ranks the clubs by the pairs' own tiebreaks, less head to head. Pairs with no club are left out."""
    members: dict[str, list[int]] = {}
    for entrant, club in clubs.items():
        if club:
            members.setdefault(club, []).append(entrant)
    records = tally(results, changes)
    totals = {pairs[0]: _total([records[entrant] for entrant in pairs]) for pairs in members.values()}
    return [
        ClubRow(row.rank, clubs[row.entrant], tuple(members[clubs[row.entrant]]), row.record, row.reason)
        for row in compare_records(totals, without_head_to_head(tiebreaks))
    ]


def _total(records: Sequence[Record]) -> Record:
    return Record(*(sum(column) for column in zip(*map(astuple, records), strict=True)))
