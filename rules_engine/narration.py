"""Puts a match's entries in words, each with what it did."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from rules_engine.entries import Entry
from rules_engine.sides import Score, Side
from rules_engine.state import MatchState
from rules_engine.words import Words


@dataclass(frozen=True, slots=True)
class NarratedEntry:
    entry: Entry
    state: MatchState[Any]  # after it
    words: Words

    @property
    def what(self) -> str:
        return self.words.entry_title(self.entry)

    @property
    def side(self) -> Side | None:
        return self.words.vocabulary.side_of(self.entry)

    @property
    def who(self) -> str:
        return self.words.names[self.side] if self.side else ""

    @property
    def scores_for_its_side(self) -> bool:
        return [award.side for award in self.state.effect.awards] == [self.side]

    @property
    def points(self) -> str:
        """Returns the points as a bare number if they go to the entry's own side, or else with whose they are and what
        for.
        """
        awards = self.state.effect.awards
        if self.scores_for_its_side:
            return signed(awards[0].points)
        shares = [f"{self.words.names[award.side]} {signed(award.points)}" for award in awards]
        if len(awards) == 1 and awards[0].reason == self.entry.verb:
            return shares[0]
        reasons = (self.words.verb(award.reason).lower() for award in awards)
        return ", ".join(f"{reason}: {share}" for reason, share in zip(reasons, shares, strict=True))

    @property
    def notices(self) -> list[str]:
        return [self.words.notice(notice) for notice in self.state.effect.notices]

    @property
    def score(self) -> Score:
        closed = self.state.effect.closed_game
        return closed.score if closed else self.state.score

    @property
    def sets_the_score(self) -> bool:
        effect = self.state.effect
        return bool(effect.awards or effect.closed_game) or self.entry.verb == "marcador"

    @property
    def game_won(self) -> str:
        """Returns who won the game that the entry closed, or an empty string."""
        closed = self.state.effect.closed_game
        return self.words.game_won(closed) if closed else ""

    @property
    def game_number(self) -> int:
        state = self.state
        is_of_a_closed_game = state.effect.closed_game or (state.is_over and state.results and not state.game_has_play)
        return len(state.results) + (not is_of_a_closed_game)

    @property
    def game(self) -> str:
        return self.words.numbered_game(self.game_number)

    def __str__(self) -> str:
        subject = f"{self.what}, {self.who}" if self.who else self.what
        points = self.points
        return f"{subject} {points}".strip() if points[:1] in ("", "+", "−") else f"{subject} · {points}"


def narrate(state: MatchState[Any], words: Words, last: int | None = None) -> list[NarratedEntry]:
    """Returns the entries in force, oldest first, or only the `last` few."""
    return [NarratedEntry(entry, after, words.seated(after)) for entry, after in islice(state.history(), last)][::-1]


def signed(points: int) -> str:
    return f"−{-points}" if points < 0 else f"+{points}"
