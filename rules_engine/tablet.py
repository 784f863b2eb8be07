"""Gives a judge's tablet its board, and what a tap would do."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from rules_engine.board import Board, FollowUp, Situation
from rules_engine.entries import UNDO
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.match import State, expand, replay
from rules_engine.narration import NarratedEntry, narrate
from rules_engine.words import Words


@dataclass(frozen=True, slots=True)
class Preview:
    entries: list[NarratedEntry]
    follow_ups: list[tuple[FollowUp, NarratedEntry]]


def board_of(state: State, words: Words) -> Board:
    return GAMES[state.rules.game].board(_situation(state, words))


def form_values_of(state: State, words: Words) -> Mapping[str, object]:
    """Returns the values that the game's own forms are drawn from."""
    return GAMES[state.rules.game].form_values(_situation(state, words))


def preview_of(state: State, line: str, words: Words) -> Preview:
    """Returns what a tap would do. Raises `Refusal`."""
    entries = expand(state, line)
    after = replay(state, entries)
    offers = ((each, after_tap(after, each.line)) for each in GAMES[state.rules.game].follow_ups(entries[-1], words))
    return Preview(
        narrate(after, words, len(entries) - entries.count(UNDO)),
        [(each, narrate(then, words, 1)[0]) for each, then in offers if then],
    )


def after_tap(state: State, line: str) -> State | None:
    """Returns the state that a tap would lead to, or None if the rules would refuse it."""
    try:
        return replay(state, expand(state, line))
    except Refusal:
        return None


def _situation(state: State, words: Words) -> Situation:
    return Situation(state, words, partial(after_tap, state), GAMES[state.rules.game].buttons)
