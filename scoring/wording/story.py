"""A match as the public reads it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules_engine.match import State
from scoring.wording.entries import Names, Told, game_name, game_won, match_won, told
from tournament.formats.resolve import State as MatchStatus
from tournament.selectors.matches import MatchCard


@dataclass(frozen=True, slots=True)
class Play:
    number: int
    game_number: int
    told: Told

    @property
    def game(self) -> str:
        return game_name(self.told.state.rules.game, self.game_number)

    @property
    def scores_for_its_side(self) -> bool:
        return [award.side for award in self.told.state.effect.awards] == [self.told.side]

    @property
    def outcome(self) -> str:
        state = self.told.state
        return game_won(state.rules.game, state.effect.closed_game, self.told.names) if state.effect.closed_game else ""


def plays(state: State, names: Names) -> list[Play]:
    """The newest first."""
    return [Play(number, game_number(each.state), each) for number, each in enumerate(told(state, names), 1)][::-1]


def game_number(state: State) -> int:
    """Of the game that the last entry belongs to."""
    if state.effect.closed_game or (state.is_over and state.results and not state.game_has_play):
        return len(state.results)
    return len(state.results) + 1


def game_in_play(state: State) -> str:
    return "" if state.is_over else game_name(state.rules.game, len(state.results) + 1)


def walkover_text(card: MatchCard) -> str:
    winner = card.winning_seat
    return _("Match to %(pair)s by walkover") % {"pair": winner} if winner else _("Neither pair turned up")


def score_line(card: MatchCard, state: State, names: Names) -> str:
    """The whole situation in one sentence, for a screen reader and a link's preview."""
    if card.state == MatchStatus.DONE and (not state.is_over or card.awaits_confirmation):
        return walkover_text(card)
    if state.is_over:
        return match_won(state, names)
    if not state.has_play:
        return _("Not begun yet")
    figures = " · ".join(f"{seat}: {state.score[seat.side.place]}" for seat in card.seats)
    return f"{game_in_play(state)} ({state.games[0]}-{state.games[1]}) · {figures}"
