"""Applies the claims that are made while a hand is played."""

from dataclasses import replace

from rules_engine.cuarenta.awards import award, in_play, penalise
from rules_engine.cuarenta.hand import CuarentaHand, State
from rules_engine.cuarenta.table import CAPTURES, MAX_CAPTURES, RONDAS_PER_DEAL
from rules_engine.entries import Entry
from rules_engine.errors import Code, Refusal
from rules_engine.sides import Side, added


def name_dealer(state: State, entry: Entry) -> State:
    if state.hand.begun:
        raise Refusal(Code.HAND_IN_PROGRESS, case="dealer")
    return replace(state, hand=CuarentaHand(entry.side))


def second_deal(state: State, _entry: Entry) -> State:
    if state.hand.second_deal:
        raise Refusal(Code.NO_MORE_DEALS, "1")
    return in_play(state, second_deal=True, card_played=False, rondas=(0, 0))


def ronda(state: State, entry: Entry) -> State:
    if state.hand.card_played:
        raise Refusal(Code.RONDA_TOO_LATE, "5b")
    if state.hand.rondas[entry.side.place] >= RONDAS_PER_DEAL:
        raise Refusal(Code.TOO_MANY_RONDAS, "5a")
    return award(in_play(state, rondas=added(state.hand.rondas, entry.side, 1)), entry.side, entry.verb)


def capture(state: State, entry: Entry) -> State:
    if sum(state.hand.captures) >= MAX_CAPTURES:
        raise Refusal(Code.TOO_MANY_CAPTURES, "4", most=MAX_CAPTURES)
    state = in_play(state, card_played=True, captures=added(state.hand.captures, entry.side, 1))
    return award(state, entry.side, entry.verb)


def veo(state: State, entry: Entry) -> State:
    verdict = entry.words[1]
    if verdict == "anula":
        state = _without_last_capture(state, entry.side.rival)
    state = in_play(state, card_played=True)
    return penalise(state, entry.side, "veo") if verdict == "no-procede" else award(state, entry.side, "veo")


def false_claim(state: State, entry: Entry) -> State:
    if state.rules["pedir_mal"] == "give":
        return award(in_play(state), entry.side.rival, entry.verb)
    return penalise(in_play(state), entry.side, entry.verb)


def misdeal(state: State, entry: Entry) -> State:
    if entry.side is not state.hand.dealer:
        raise Refusal(Code.NOT_THE_DEALER, "2", side=state.hand.dealer)
    return award(state, entry.side.rival, entry.verb, ends_hand=True)


def is_capture_by(state: State | None, side: Side) -> bool:
    """Returns whether the entry that led to `state` was a capture by that side."""
    return bool(state and state.entry and state.entry.verb in CAPTURES and state.entry.side is side)


def _without_last_capture(state: State, side: Side) -> State:
    """Goes back to before the capture, so that a chica or match that it won reopens too."""
    last = state.previous and state.previous.last_move()
    if not (last and last.previous and is_capture_by(last, side)):
        raise Refusal(Code.NOTHING_TO_ANNUL, "3b")
    return replace(
        last.previous,
        entry=state.entry,
        effect=state.effect,
        previous=state.previous,
        has_play=True,
        game_has_play=True,
    )
