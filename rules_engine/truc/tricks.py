"""Tricks, and the ways of writing down who took them."""

from dataclasses import replace

from rules_engine.entries import Entry
from rules_engine.errors import Code, Refusal
from rules_engine.sides import Side
from rules_engine.truc import envido
from rules_engine.truc.calls import check_nothing_unanswered, take_truc
from rules_engine.truc.cards import check_cards, trick_winner
from rules_engine.truc.closing import decide_truc
from rules_engine.truc.hand import State, Verdict, side_of
from rules_engine.truc.table import PARDAS_RULE, SEATS, TRUC_RULE, truc_amounts

TRICKS = 3


def trick(state: State, entry: Entry) -> State:
    check_nothing_unanswered(state)
    cards = entry.words if len(entry.words) == len(SEATS) else ()
    check_cards(state.rules, state.hand.cards + cards)
    taker = trick_winner(cards) if cards else entry.side if entry.names_a_side else None
    tricks = (*state.hand.tricks, taker)
    state = replace(state, hand=replace(state.hand, tricks=tricks, cards=state.hand.cards + cards))
    if winner := hand_winner(tricks):
        return take_truc(state, winner)
    return _after_three_pardas(state) if len(tricks) == TRICKS else state


def hand_winner(tricks: tuple[Side | None, ...]) -> Side | None:
    """Returns who has won the hand, if anybody.

    Two tricks win or, with a parda among them, the first that was decided.
    """
    decided = [taker for taker in tricks if taker]
    if decided and None in tricks:
        return decided[0]
    return next((side for side in Side if decided.count(side) == 2), None)


def win_tricks(state: State, entry: Entry) -> State:
    check_nothing_unanswered(state)
    return take_truc(state, entry.side)


def all_pardas(state: State, _entry: Entry) -> State:
    check_nothing_unanswered(state)
    if any(state.hand.tricks):
        raise Refusal(Code.HAND_IN_PROGRESS, PARDAS_RULE, "pardas")
    return _after_three_pardas(state)


def record_points(state: State, entry: Entry) -> State:
    """Applies a `piedras` entry, for a judge who writes down only what was won."""
    half, piedras = entry.words[1], int(entry.words[2])
    if half == "truc" and (state.hand.truc.rung or state.hand.tricks):
        raise Refusal(Code.HAND_IN_PROGRESS, TRUC_RULE, "points")
    check_nothing_unanswered(state)
    if half == "envido":
        return envido.record_points(state, entry.side, piedras)
    if piedras not in (amounts := truc_amounts(state.rules)):
        raise Refusal(Code.WRONG_POINTS, TRUC_RULE, "truc", stated=piedras, allowed=", ".join(map(str, amounts)))
    return decide_truc(state, Verdict(entry.side, piedras))


def _after_three_pardas(state: State) -> State:
    if state.rules["three_pardas"] == "mano":
        return take_truc(state, side_of(state.hand.mano))
    return decide_truc(state, Verdict(None, 0))
