"""Works out who keeps score, and the results that one tap can give a match."""

from dataclasses import dataclass

from django.db.models import Q

from rules_engine.match import State, attempt, parse, start
from rules_engine.sides import Score, leader
from scoring.models import Sheet
from scoring.sheets.selectors.sheets import ledger_of, seating_of
from tournament.matches.selectors.summary import MatchSummary, SeatSummary
from tournament.models import Tournament

ScoredBy = Tournament.ScoredBy


def who_scores(tournament: Tournament) -> str:
    """Returns the organizer's answer or, if they were never asked, what play so far shows. It is empty until then."""
    if tournament.scored_by and (tournament.scored_by != ScoredBy.PLAYERS or tournament.players_keep_score):
        return tournament.scored_by
    if tournament.players_keep_score:
        return ScoredBy.PLAYERS
    if tournament.tablets.exists() or tournament.sheets.filter(~Q(holder="")).exists():
        return ScoredBy.JUDGES
    return ScoredBy.DESK if tournament.matches.filter(has_play=True).exists() else ""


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
    def rows(self) -> list[tuple[SeatSummary, list[Score]]]:
        """Returns each pair with the results by which it can still win."""
        finals = self.state.possible_finals()
        return [(seat, [games for games in finals if leader(games) is seat.side]) for seat in self.summary.seats]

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
