"""Takes a state and an entry to the next state. The same check decides which buttons are live."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules_engine.common import COMMON_MOVES, never_came
from rules_engine.entries import UNDO, Entry, read_entry
from rules_engine.errors import Code, Refusal
from rules_engine.games import GAMES
from rules_engine.options import Rules
from rules_engine.state import NOT_PLAY, Effect, MatchState

State = MatchState[Any]

MAX_REMEMBERED_LINE = 60
ALWAYS_TAKEN = frozenset({"nota", "amonesta", "asientos"})
TAKEN_WHILE_SUSPENDED = ALWAYS_TAKEN | {"reanuda", "decide", "abandona"}


def start(rules: Rules) -> State:
    return MatchState(rules, GAMES[rules.game].first_hand)


def parse(rules: Rules, line: str) -> Entry:
    return (_parsed if len(line) < MAX_REMEMBERED_LINE else _parsed.__wrapped__)(rules.game, line)


@lru_cache(maxsize=1024)  # a board tries the same few dozen lines at every tap
def _parsed(game: str, line: str) -> Entry:
    return read_entry(line, GAMES[game].syntax)


def apply(state: State, entry: Entry) -> State:
    """Returns the state after `entry`. Raises `Refusal` if the rules do not take it."""
    try:
        return _applied(state, entry)
    except Refusal as refusal:
        refusal.in_game(state.rules.game)
        raise


def _applied(state: State, entry: Entry) -> State:
    if entry == UNDO:
        if state.previous is None:
            raise Refusal(Code.NOTHING_TO_UNDO)
        return state.previous
    game = GAMES[state.rules.game]
    if state.is_over and entry.verb not in ALWAYS_TAKEN and not game.reopens(entry):
        raise Refusal(Code.MATCH_OVER, game.match_rule)
    if state.suspended and entry.verb not in TAKEN_WHILE_SUSPENDED:
        raise Refusal(Code.SUSPENDED)
    is_play = entry.verb not in NOT_PLAY
    opened = replace(
        state,
        entry=entry,
        effect=Effect(),
        previous=state,
        has_play=state.has_play or is_play,
        game_has_play=state.game_has_play or is_play,
    )
    after = COMMON_MOVES.get(entry.verb, game.play)(opened, entry)
    _check_stated(entry, after.effect)
    return after


def replay(state: State, entries: Iterable[Entry]) -> State:
    for entry in entries:
        state = apply(state, entry)
    return state


def expand(state: State, line: str) -> list[Entry]:
    """Returns the entries that one tap stands for: a shorthand's, or else the line itself."""
    try:
        return never_came(state, line) or GAMES[state.rules.game].expand(state, line) or [parse(state.rules, line)]
    except Refusal as refusal:
        refusal.in_game(state.rules.game)
        raise


def attempt(state: State, entries: Iterable[Entry]) -> State | None:
    """Returns the state after `entries`, or None if the rules refuse one."""
    try:
        return replay(state, entries)
    except Refusal:
        return None


def after_tap(state: State, line: str) -> State | None:
    """Returns the state that a tap would lead to, or None if the rules would refuse it."""
    try:
        return replay(state, expand(state, line))
    except Refusal:
        return None


def offered(state: State) -> dict[Entry, State]:
    """Returns the game's buttons that are live now, each with the state that it would lead to."""
    attempts = ((entry, attempt(state, [entry])) for entry in GAMES[state.rules.game].buttons)
    return {entry: after for entry, after in attempts if after}


def _check_stated(entry: Entry, effect: Effect) -> None:
    if entry.stated is None or entry.stated == effect.worth:
        return
    if effect.worth is None:
        refusal = Refusal(Code.WRONG_POINTS, effect.rule, "outright", verb=entry.verb, stated=entry.stated)
    else:
        refusal = Refusal(Code.WRONG_POINTS, effect.rule, verb=entry.verb, stated=entry.stated, worth=effect.worth)
    refusal.remedy = str(replace(entry, stated=None))
    raise refusal
