"""Reads who played a match."""

from typing import NamedTuple

from tournament.matches.selectors.summary import MatchSummary, SeatSummary


class LineupPlayer(NamedTuple):
    name: str
    stood_in: bool


def lineups_of(summary: MatchSummary) -> list[tuple[SeatSummary, list[LineupPlayer]]]:
    """Returns each side of a match whose players are on record, with those players."""
    return [
        (
            seat,
            [LineupPlayer(name, place in lineup.get("stood_in", ())) for place, name in enumerate(lineup["players"])],
        )
        for seat in summary.seats
        if (lineup := seat.lineup) and lineup["players"]
    ]
