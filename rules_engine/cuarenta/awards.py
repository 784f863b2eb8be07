"""Gives points in Cuarenta, with the 38 rule, the bars, and the end of a chica."""

from dataclasses import replace

from rules_engine.cuarenta.hand import CuarentaHand, State
from rules_engine.cuarenta.table import CLAIMS, ONLY_CAIDA_FROM, PERRO, TANTO, TARGET
from rules_engine.errors import Notice
from rules_engine.options import Rules
from rules_engine.sides import Side, added
from rules_engine.state import Ending, GameResult, MatchState


def award(state: State, side: Side, reason: str, points: int | None = None, *, ends_hand: bool = False) -> State:
    """Gives a row of the point table to `side`; `points` where the row alone does not fix them."""
    worth = CLAIMS[reason].worth(state.rules) if points is None else points
    state = _scored(state, side, reason, worth)
    won = state.score[side.place] == TARGET
    if won or ends_hand:
        state = state.with_new_hand(state.hand.passed())
    return win_chica(state, side, outright=worth is None) if won else state


def penalise(state: State, side: Side, reason: str) -> State:
    return state.valued(TANTO, CLAIMS[reason].rule).awarded(side, -TANTO, reason)


def win_chica(state: State, winner: Side, *, outright: bool = False) -> State:
    """Ends the chica.

    One that is won `outright`, by a doble ronda or a misdeal, is no zapatería, except under version 1 of the rules.
    """
    is_spared = outright and state.rules.version > 1
    zapateria = state.score[winner.rival.place] < PERRO and not is_spared  # rule 1c
    cuts_short = zapateria and zapateria_loses_match(state) and not state.is_final(added(state.games, winner, 1))
    return state.with_game_won(GameResult(state.score, winner, zapateria), Ending.ZAPATERIA if cuts_short else None)


def zapateria_loses_match(state: State) -> bool:
    """Returns whether losing the running chica with less than a perro loses the match."""
    return zapateria_counts(state.rules, len(state.results))


def zapateria_counts(rules: Rules, chicas_played: int) -> bool:
    return rules["zapateria"] == "any" or (rules["zapateria"] == "first" and not chicas_played)


def points_given(rules: Rules, score: int, reason: str, worth: int | None) -> int:
    """Returns what an award would add to a pair on `score`."""
    return _scored(MatchState(rules, CuarentaHand(), (score, 0)), Side.A, reason, worth).score[0] - score


def needs_caida(state: State, side: Side) -> bool:
    return not state.is_over and state.score[side.place] == ONLY_CAIDA_FROM


def risks_zapateria(state: State, side: Side) -> bool:
    """Returns whether to warn a side: it has less than a perro, and its rival is within a perro of the chica."""
    close = state.score[side.place] < PERRO and state.score[side.rival.place] >= TARGET - PERRO
    return close and zapateria_loses_match(state) and not state.is_over


def _scored(state: State, side: Side, reason: str, worth: int | None) -> State:
    claim, score = CLAIMS[reason], state.score[side.place]
    if worth is None:
        return state.valued(None, claim.rule).awarded(side, TARGET, reason)
    if claim.is_caida:
        return state.valued(worth, claim.rule).awarded(side, worth, reason)
    if score >= ONLY_CAIDA_FROM:
        return state.valued(0, "10").awarded(side, 0, reason).noting(Notice.ONLY_CAIDA)
    if claim.barred_by and score >= state.rules.number(claim.barred_by):
        return state.valued(0, claim.rule).awarded(side, 0, reason).noting(Notice.BARRED)
    state = state.valued(worth, claim.rule)
    if state.rules["finish"] == "stop_at_38" and score + worth > ONLY_CAIDA_FROM:
        return state.awarded(side, ONLY_CAIDA_FROM - score, reason).noting(Notice.STOPPED_AT_38)
    return state.awarded(side, worth, reason)


def in_play(state: State, **changes: object) -> State:
    """Returns the state with its hand begun, and with these changes to the hand."""
    return replace(state, hand=replace(state.hand, begun=True, **changes))  # type: ignore[arg-type]
