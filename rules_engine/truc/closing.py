"""Pays a hand: the envido first, then the truc."""

from dataclasses import replace

from rules_engine.errors import Notice
from rules_engine.sides import Side
from rules_engine.state import Ending, GameResult
from rules_engine.truc.hand import EnvidoPhase, State, Verdict, with_envido
from rules_engine.truc.stakes import Stake
from rules_engine.truc.table import ENVIDO_RULE, TRUC_RULE


def win_cama(state: State, winner: Side, early_ending: Ending | None = None) -> State:
    return state.with_game_won(GameResult(state.score, winner), early_ending)


def pay_envido(state: State, side: Side, stake: Stake) -> State:
    """Pays the envido. If it ends the cama the truc is void; otherwise a truc that was waiting is paid after it."""
    state = with_envido(
        state, replace(state.hand.envido, phase=EnvidoPhase.PAID, winner=side, amounts=(stake.bid, stake.pays))
    )
    if stake.pays != stake.bid:
        state = state.noting(Notice.ENVIDO_CAPPED)
    state = state.awarded(side, stake.pays or state.rules.target, "envido")
    if state.score[side.place] == state.rules.target:
        state = win_cama(state.with_new_hand(state.hand.passed()), side)
    elif state.hand.verdict:
        state = _pay_truc(state, state.hand.verdict)
    return state.valued(stake.pays, ENVIDO_RULE)


def decide_truc(state: State, verdict: Verdict) -> State:
    if state.hand.envido.phase is EnvidoPhase.ACCEPTED:
        truc = replace(state.hand.truc, unanswered=False)
        return replace(state, hand=replace(state.hand, truc=truc, verdict=verdict)).valued(0, ENVIDO_RULE)
    return _pay_truc(state, verdict).valued(verdict.worth, TRUC_RULE)


def _pay_truc(state: State, verdict: Verdict) -> State:
    winner = verdict.winner
    if winner is None:
        return state.with_new_hand(state.hand.dropped()).noting(Notice.REDEAL)
    state = state.awarded(winner, verdict.worth or state.rules.target, "truc").with_new_hand(state.hand.passed())
    if state.score[winner.place] < state.rules.target:
        return state
    takes_match = verdict.worth is None and state.rules["joc_fora"] == "match"
    return win_cama(state, winner, Ending.JOC_FORA if takes_match else None)
