"""Applies the entries that every game has, which are taken whatever a hand is waiting for."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules_engine.entries import UNDO, Entry, folded
from rules_engine.errors import HOUSE_RULE, Code, Refusal
from rules_engine.games import GAMES
from rules_engine.house import MAX_TALLIED, awards_in
from rules_engine.sides import Side, leader, with_value
from rules_engine.state import NOT_PLAY, Ending, GameResult, MatchState

State = MatchState[Any]

NEVER_CAME = {f"no-llega {side}": side for side in Side}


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


def never_came(state: State, line: str) -> list[Entry] | None:
    """Expands `no-llega A`: a no-show, in place of any games that the pair has lost while it was awaited."""
    side = NEVER_CAME.get(line)
    if side is None:
        return None
    since = [entry for entry, after in state.history() if after.has_play][::-1]
    if any(entry.verb not in NOT_PLAY and (entry.verb, entry.words) != ("sancion", (side,)) for entry in since):
        raise Refusal(Code.GAME_IN_PROGRESS, case="walkover")
    return [*[UNDO] * len(since), *(entry for entry in since if entry.verb in NOT_PLAY), Entry("ausente", (side,))]


def call_time(state: State, _entry: Entry) -> State:
    """Ends the match as it stands: by games, the running one included, and then by points."""
    state = replace(state, hand=state.hand.dropped())
    if any(state.score):
        state = state.with_game_closed(GameResult(state.score, leader(state.score)))
    winner = leader(state.games) or leader(state.points)
    if winner is None:
        raise Refusal(Code.LEVEL_AT_TIME)
    return state.with_match_given(winner, Ending.TIME)


def sanction(state: State, entry: Entry) -> State:
    """Gives the running game to the rival. It is no zapatería, so the game's own `win_game` is not asked."""
    rival = entry.side.rival
    score = with_value(state.score, rival, state.rules.target)
    state = replace(state, score=score, hand=state.hand.dropped()).with_game_won(GameResult(score, rival))
    return replace(state, ending=Ending.SANCTION) if state.is_over else state


def give_award(state: State, entry: Entry) -> State:
    game, side, awards = GAMES[state.rules.game], entry.side, awards_in(state.rules["awards"])
    award = awards.get(folded(entry.text))
    if award is None:
        raise Refusal(Code.NOT_IN_THESE_RULES, HOUSE_RULE, "award", name=entry.text[:40])
    if award.points is None:  # it is no zapatería, so the game's own `win_game` is not asked
        state = state.valued(None, HOUSE_RULE).awarded(side, state.rules.target, entry.verb)
        return state.with_new_hand(game.next_hand(state.hand)).with_game_won(GameResult(state.score, side))
    if game.give_award and not state.rules.is_on("free_tally"):
        return game.give_award(state, side, award.points)
    return _added(state, entry, award.points)


def tally(state: State, entry: Entry) -> State:
    points, step = int(entry.words[1]), GAMES[state.rules.game].score_step
    if not state.rules.is_on("free_tally"):
        raise Refusal(Code.NOT_IN_THESE_RULES, HOUSE_RULE, "tally")
    if not 0 < points <= MAX_TALLIED or points % step:
        raise Refusal(Code.WRONG_POINTS, HOUSE_RULE, "tally", step=step, most=MAX_TALLIED)
    return _added(state, entry, points)


def _added(state: State, entry: Entry, points: int) -> State:
    game, state = GAMES[state.rules.game], state.valued(points, HOUSE_RULE).awarded(entry.side, points, entry.verb)
    if state.score[entry.side.place] < state.rules.target:
        return state
    return game.win_game(state.with_new_hand(game.next_hand(state.hand)), entry.side)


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
    "tiempo": call_time,
    "sancion": sanction,
    "amonesta": lambda state, entry: replace(state, warnings=(*state.warnings, entry)),
    "premio": give_award,
    "suma": tally,
    "suspende": lambda state, _entry: replace(state, suspended=True),
    "reanuda": resume,
    "nota": lambda state, _entry: state,
}
