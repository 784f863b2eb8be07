"""Applies the truc's ladder of calls, and the answers to any call."""

from dataclasses import replace

from rules_engine.entries import Entry
from rules_engine.errors import Code, Refusal
from rules_engine.sides import Side
from rules_engine.truc import envido
from rules_engine.truc.closing import decide_truc
from rules_engine.truc.hand import EnvidoPhase, State, Truc, Verdict, with_truc
from rules_engine.truc.table import ENVIDO_RULE, JOC_FORA, RUNGS, TRUC_RULE, rung_worth


def call_rung(state: State, entry: Entry) -> State:
    truc = state.hand.truc
    if _envido_is_unanswered(state):
        check_nothing_unanswered(state)
    if truc.rung == JOC_FORA:
        raise Refusal(Code.WRONG_RUNG, TRUC_RULE, "top")
    if entry.verb != RUNGS[truc.rung]:
        raise Refusal(Code.WRONG_RUNG, TRUC_RULE, verb=RUNGS[truc.rung])
    if truc.caller is entry.side:
        raise Refusal(Code.NOT_YOUR_CALL, TRUC_RULE, side=entry.side.rival)
    return with_truc(state, Truc(truc.rung + 1, entry.side, unanswered=True))


def answer(state: State, entry: Entry) -> State:
    if state.hand.awaited_by is None:
        raise Refusal(Code.NOTHING_TO_ANSWER, TRUC_RULE)
    if state.hand.awaited_by is entry.side:
        raise Refusal(Code.NOT_YOUR_CALL, _open_rule(state), side=entry.side.rival)
    accepts = entry.verb == "quiero"
    if _envido_is_unanswered(state):
        return envido.accept(state) if accepts else envido.refuse(state, entry.side)
    if accepts:
        return with_truc(state, replace(state.hand.truc, unanswered=False))
    return take_truc(state, entry.side.rival)


def throw_in(state: State, entry: Entry) -> State:
    hand, side = state.hand, entry.side
    if hand.awaited_by is side:  # a pair that owes an answer may throw in, though its own truc waits
        raise Refusal(Code.ANSWER_PENDING, _open_rule(state), "own_call")
    if not _envido_is_unanswered(state):
        return take_truc(state, side.rival)
    verdict = Verdict(side.rival, rung_worth(state.rules, hand.truc.accepted))
    return envido.refuse(replace(state, hand=replace(hand, verdict=verdict)), side, throwing_in=True)


def take_truc(state: State, winner: Side) -> State:
    return decide_truc(state, Verdict(winner, rung_worth(state.rules, state.hand.truc.accepted)))


def check_nothing_unanswered(state: State) -> None:
    if caller := state.hand.awaited_by:
        raise Refusal(Code.ANSWER_PENDING, _open_rule(state), side=caller.rival)


def _envido_is_unanswered(state: State) -> bool:
    return state.hand.envido.phase is EnvidoPhase.UNANSWERED


def _open_rule(state: State) -> str:
    return ENVIDO_RULE if _envido_is_unanswered(state) else TRUC_RULE
