"""Applies the entries that call, raise and settle the envido."""

from dataclasses import replace

from rules_engine.entries import Entry
from rules_engine.errors import Code, Refusal
from rules_engine.sides import Side
from rules_engine.truc import stakes
from rules_engine.truc.cards import check_cards, check_tantos, envido_points
from rules_engine.truc.closing import pay_envido
from rules_engine.truc.hand import Envido, EnvidoPhase, State, side_of, with_envido
from rules_engine.truc.table import ENVIDO_RULE, ENVIDO_STEP, MAX_NAMED_BID, SEATS

NOT_SHOWN = "-"


def open_envido(state: State, entry: Entry) -> State:
    hand = state.hand
    _check_first_envido(state)
    if hand.tricks or hand.truc.accepted:
        raise Refusal(Code.ENVIDO_TOO_LATE, ENVIDO_RULE)
    if hand.awaited_by is entry.side:
        raise Refusal(Code.NOT_YOUR_CALL, ENVIDO_RULE, side=entry.side.rival)
    seat = entry.words[0]
    if seat in SEATS and state.rules["envido_opener"] == "second" and hand.turn_of(SEATS.index(seat)) < 2:
        raise Refusal(Code.NOT_SECOND_PLAYER, ENVIDO_RULE, seat=SEATS[SEATS.index(seat) - 2])
    if entry.verb == "falta":
        return with_envido(state, Envido(EnvidoPhase.UNANSWERED, entry.side, falta=True))
    return with_envido(state, _with_call(state, Envido(EnvidoPhase.UNANSWERED), entry))


def falta(state: State, entry: Entry) -> State:
    return (raise_envido if state.hand.envido.phase is EnvidoPhase.UNANSWERED else open_envido)(state, entry)


def raise_envido(state: State, entry: Entry) -> State:
    envido = state.hand.envido
    if envido.phase is not EnvidoPhase.UNANSWERED or envido.falta:
        raise Refusal(Code.NOTHING_TO_RAISE, ENVIDO_RULE)
    if envido.caller is entry.side:
        raise Refusal(Code.NOT_YOUR_CALL, ENVIDO_RULE, side=entry.side.rival)
    if entry.verb == "falta":
        return with_envido(state, replace(envido, caller=entry.side, falta=True))
    if envido.calls == stakes.call_limit(state):
        raise Refusal(Code.NOT_IN_THESE_RULES, "4", "calls", calls=envido.calls)
    return with_envido(state, _with_call(state, envido, entry))


def _with_call(state: State, envido: Envido, entry: Entry) -> Envido:
    named = entry.words[1:]
    if named and not state.rules.is_on("envido_amounts"):
        raise Refusal(Code.NOT_IN_THESE_RULES, ENVIDO_RULE, "amounts")
    bid = int(named[0]) if named else ENVIDO_STEP
    if not ENVIDO_STEP <= bid <= MAX_NAMED_BID:
        raise Refusal(Code.WRONG_POINTS, ENVIDO_RULE, "amounts", least=ENVIDO_STEP, most=MAX_NAMED_BID)
    return replace(envido, caller=entry.side, calls=envido.calls + 1, extras=(*envido.extras, bid - ENVIDO_STEP))


def accept(state: State) -> State:
    return with_envido(state, replace(state.hand.envido, phase=EnvidoPhase.ACCEPTED))


def refuse(state: State, side: Side, *, throwing_in: bool = False) -> State:
    if not throwing_in and state.rules.is_on("must_accept") and stakes.leader_lacks(state) == 1:
        raise Refusal(Code.MUST_ACCEPT, ENVIDO_RULE)
    return pay_envido(state, side.rival, stakes.if_refused(state, state.hand.envido))


def settle(state: State, entry: Entry) -> State:
    if state.hand.envido.phase is not EnvidoPhase.ACCEPTED:
        raise Refusal(Code.NO_ENVIDO, ENVIDO_RULE)
    winner = best_tantos(state, entry.words) if entry.verb == "tantos" else entry.side
    return pay_envido(state, winner, stakes.if_accepted(state, state.hand.envido))


def record_points(state: State, side: Side, piedras: int) -> State:
    _check_first_envido(state)
    if not stakes.is_payable(state, piedras):
        allowed = ", ".join(map(str, stakes.payable_amounts(state)))
        raise Refusal(Code.WRONG_POINTS, ENVIDO_RULE, "envido", stated=piedras, allowed=allowed)
    return pay_envido(state, side, stakes.Stake(piedras, piedras))


def tantos_of(shown: str) -> int:
    return int(shown) if shown.isdigit() else envido_points(shown.split("+"))


def best_tantos(state: State, words: tuple[str, ...]) -> Side:
    # A tie goes to the player nearest the mano, who need not be of the mano's pair.
    return side_of(min(highest_seats(state, words), key=state.hand.turn_of))


def highest_seats(state: State, words: tuple[str, ...]) -> list[int]:
    check_cards(state.rules, (card for word in words if "+" in word for card in word.split("+")))
    tantos = {seat: tantos_of(word) for seat, word in enumerate(words) if word != NOT_SHOWN}
    if not tantos:
        raise Refusal(Code.IMPOSSIBLE_TANTOS, ENVIDO_RULE, "none_shown")
    for count in tantos.values():
        check_tantos(state.rules, count)
    return [seat for seat, count in tantos.items() if count == max(tantos.values())]


def _check_first_envido(state: State) -> None:
    if stakes.call_limit(state) == 0:
        raise Refusal(Code.NOT_IN_THESE_RULES, "4")
    if state.hand.envido.phase is not EnvidoPhase.NOT_CALLED:
        raise Refusal(Code.ENVIDO_ALREADY_CALLED, ENVIDO_RULE)
