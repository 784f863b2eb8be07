"""Applies the entries that every game has, which are taken whatever a hand is waiting for."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules_engine.entries import Entry
from rules_engine.errors import Code, Refusal
from rules_engine.games import GAMES
from rules_engine.sides import Side
from rules_engine.state import Ending, MatchState

State = MatchState[Any]


def set_score(state: State, entry: Entry) -> State:
    game, target = GAMES[state.rules.game], state.rules.target
    if state.previous and state.previous.game_has_play and not entry.text:
        raise Refusal(Code.GAME_IN_PROGRESS, case="score")
    _check_step(state, entry)
    if max(entry.score) >= target:
        raise Refusal(Code.IMPOSSIBLE_SCORE, game.target_rule, "running", target=target)
    return replace(state, score=entry.score, hand=state.hand.dropped())


def finish_game(state: State, entry: Entry) -> State:
    game, target = GAMES[state.rules.game], state.rules.target
    _check_step(state, entry)
    if not max(entry.score) == target > min(entry.score):
        raise Refusal(Code.IMPOSSIBLE_SCORE, game.target_rule, "final", target=target)
    winner = Side.A if entry.score[0] == target else Side.B
    return game.win_game(replace(state, score=entry.score, hand=state.hand.dropped()), winner)


def finish_match(state: State, entry: Entry) -> State:
    finals = state.possible_finals()
    if entry.score not in finals:
        allowed = ", ".join(f"{a}-{b}" for a, b in finals)
        raise Refusal(Code.IMPOSSIBLE_SCORE, GAMES[state.rules.game].match_rule, "games", allowed=allowed)
    return state.ended(entry.score, Ending.POINTS)


def walk_over(state: State, entry: Entry) -> State:
    if state.previous and state.previous.has_play:
        raise Refusal(Code.GAME_IN_PROGRESS, case="walkover")
    if not entry.names_a_side:
        return state.ended((0, 0), Ending.WALKOVER)
    return state.with_match_given(entry.side.rival, Ending.WALKOVER)


def resume(state: State, _entry: Entry) -> State:
    if not state.suspended:
        raise Refusal(Code.NOT_SUSPENDED)
    return replace(state, suspended=False)


def _check_step(state: State, entry: Entry) -> None:
    game = GAMES[state.rules.game]
    if any(points % game.score_step for points in entry.score):
        raise Refusal(Code.IMPOSSIBLE_SCORE, game.target_rule, "odd")


COMMON_MOVES: dict[str, Callable[[State, Entry], State]] = {
    "marcador": set_score,
    "parcial": finish_game,
    "resultado": finish_match,
    "ausente": walk_over,
    "abandona": lambda state, entry: state.with_match_given(entry.side.rival, Ending.RETIRED),
    "decide": lambda state, entry: state.with_match_given(entry.side, Ending.RULING),
    "suspende": lambda state, _entry: replace(state, suspended=True),
    "reanuda": resume,
    "nota": lambda state, _entry: state,
}
