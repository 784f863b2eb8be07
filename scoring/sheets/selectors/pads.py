"""Works out the results that one tap can give a match."""

from dataclasses import dataclass

from rules_engine.match import State, attempt, parse, start
from rules_engine.sides import Score, leader
from scoring.models import Sheet
from scoring.sheets.selectors.sheets import ledger_of, seating_of
from tournament.matches.selectors.summary import MatchSummary, SeatSummary


@dataclass(frozen=True, slots=True)
class ResultPad:
    """Holds the buttons of one match."""

    summary: MatchSummary
    position: int
    state: State

    @property
    def seating(self) -> str:
        return seating_of(self.summary)

    @property
    def rows(self) -> list[tuple[SeatSummary, list[tuple[Score, list[int]]]]]:
        """Returns each pair with the results by which it can still win, as stored and with its own figure first."""
        finals = [(games, sorted(games, reverse=True)) for games in sorted(self.state.possible_finals(), key=min)]
        return [(seat, [each for each in finals if leader(each[0]) is seat.side]) for seat in self.summary.seats]

    @property
    def takes_absences(self) -> bool:
        return attempt(self.state, [parse(self.state.rules, "ausente A")]) is not None


def pad_of(summary: MatchSummary | None, sheet: Sheet | None) -> ResultPad | None:
    """Returns None unless the match is waiting for a result."""
    if summary is None or not summary.is_playable or summary.is_reported:
        return None
    if sheet and sheet.length:
        return ResultPad(summary, sheet.length, ledger_of(sheet).state)
    return ResultPad(summary, 0, start(summary.rules))
