"""Who played a match."""

from typing import NamedTuple

from tournament.matches.selectors.summary import MatchSummary, SeatSummary


class Player(NamedTuple):
    name: str
    stood_in: bool


def lineups_of(summary: MatchSummary) -> list[tuple[SeatSummary, list[Player]]]:
    """For each side whose players are on record."""
    return [
        (seat, [Player(name, place in lineup.get("stood_in", ())) for place, name in enumerate(lineup["players"])])
        for seat in summary.seats
        if (lineup := seat.lineup) and lineup["players"]
    ]
