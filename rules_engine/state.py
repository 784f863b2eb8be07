"""Defines the state of a match, and the moves on it that all games share."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Generic, Protocol, Self, TypeVar

from rules_engine.entries import Entry
from rules_engine.errors import ACTA_RULE
from rules_engine.options import Rules
from rules_engine.sides import Score, Side, added, leader, with_value

# These never come between two entries for "the last entry" or "straight after".
ASIDES = frozenset({"nota", "amonesta", "asientos", "suspende", "reanuda"})
NOT_PLAY = ASIDES | {"reparte"}


class Ending(StrEnum):
    POINTS = "points"
    ZAPATERIA = "zapateria"
    JOC_FORA = "joc_fora"
    WALKOVER = "walkover"
    RETIRED = "retired"
    RULING = "ruling"
    TIME = "time"
    SANCTION = "sanction"


class Hand(Protocol):
    def dropped(self) -> Self:
        """Returns a new hand with the same dealer."""


HandT = TypeVar("HandT", bound=Hand)


@dataclass(frozen=True, slots=True)
class Award:
    side: Side
    points: int  # as the score really moved: negative for a penalty, less than its worth at a stop
    reason: str


@dataclass(frozen=True, slots=True)
class GameResult:
    score: Score
    winner: Side | None  # nobody, if time ran out with the score level
    zapateria: bool = False


@dataclass(frozen=True, slots=True)
class Effect:
    """Describes what the last entry did."""

    worth: int | None = 0  # the points that "= N" must state; none where it wins outright
    rule: str = ACTA_RULE
    awards: tuple[Award, ...] = ()
    notices: tuple[StrEnum, ...] = ()
    closed_hand: bool = False
    closed_game: GameResult | None = None


@dataclass(frozen=True, slots=True)
class MatchState(Generic[HandT]):
    rules: Rules
    hand: HandT
    score: Score = (0, 0)
    games: Score = (0, 0)
    results: tuple[GameResult, ...] = ()
    winner: Side | None = None
    ending: StrEnum | None = None
    suspended: bool = False
    game_has_play: bool = False
    has_play: bool = False
    entry: Entry | None = None
    effect: Effect = Effect()
    previous: "MatchState[HandT] | None" = field(default=None, compare=False, repr=False)
    turned: frozenset[Side] = frozenset()  # the pairs whose players sit the other way round from how they are listed
    warnings: tuple[Entry, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def points(self) -> Score:
        """Returns the totals of the finished games, and of one that time cut short, for tiebreaks."""
        return sum(game.score[0] for game in self.results), sum(game.score[1] for game in self.results)

    def history(self) -> Iterator[tuple[Entry, "MatchState[HandT]"]]:
        """Yields each entry in force with the state after it, the newest first."""
        state: MatchState[HandT] | None = self
        while state and state.entry:
            yield state.entry, state
            state = state.previous

    def last_move(self) -> "MatchState[HandT] | None":
        """Returns the state after the last entry that is not an aside."""
        return next((state for entry, state in self.history() if entry.verb not in ASIDES), None)

    @property
    def has_only_sanctions(self) -> bool:
        """Returns whether no card has been played: all its play, if it has any, is games lost by sanction."""
        return all(entry.verb in (*NOT_PLAY, "sancion") for entry, _after in self.history())

    def valued(self, worth: int | None, rule: str) -> Self:
        return replace(self, effect=replace(self.effect, worth=worth, rule=rule))

    def noting(self, notice: StrEnum) -> Self:
        return replace(self, effect=replace(self.effect, notices=(*self.effect.notices, notice)))

    def awarded(self, side: Side, points: int, reason: str) -> Self:
        """Moves a score, which stops at zero and at the target."""
        before = self.score[side.place]
        after = max(0, min(before + points, self.rules.target))
        effect = replace(self.effect, awards=(*self.effect.awards, Award(side, after - before, reason)))
        return replace(self, score=with_value(self.score, side, after), effect=effect)

    def with_new_hand(self, hand: HandT) -> Self:
        return replace(self, hand=hand, effect=replace(self.effect, closed_hand=True))

    def with_game_won(self, result: GameResult, early_ending: StrEnum | None = None) -> Self:
        """Records a game. With `early_ending`, its winner takes the match too."""
        state = self.with_game_closed(result)
        if early_ending and result.winner:
            return state.with_match_given(result.winner, early_ending)
        if state.is_final(state.games):
            return state.ended(state.games, Ending.POINTS)
        return replace(state, score=(0, 0))

    def with_game_closed(self, result: GameResult) -> Self:
        """Records a game, and leaves what follows from it to the caller."""
        return replace(
            self,
            games=added(self.games, result.winner, 1) if result.winner else self.games,
            results=(*self.results, result),
            effect=replace(self.effect, closed_game=result),
            game_has_play=False,
        )

    def with_match_given(self, side: Side, ending: StrEnum) -> Self:
        rules = self.rules
        games = rules.most_games - self.games[side.rival.place] if rules.is_on("play_all") else rules.games_to_win
        return self.ended(with_value(self.games, side, games), ending)

    def ended(self, games: Score, ending: StrEnum) -> Self:
        return replace(self, games=games, winner=leader(games), ending=ending, suspended=False)

    def is_final(self, games: Score) -> bool:
        if self.rules.is_on("play_all"):
            return sum(games) == self.rules.most_games
        return max(games) == self.rules.games_to_win > min(games)

    def possible_finals(self) -> list[Score]:
        """Returns the results, in games, that keep the games already won."""
        span = self.rules.most_games + 1
        finals = ((a, b) for a in range(self.games[0], span) for b in range(self.games[1], span))
        return sorted(filter(self.is_final, finals), key=lambda games: games[1] - games[0])
