"""Applies the count of cards that ends a hand, and the falla that may follow it."""

from rules_engine.cuarenta.awards import award
from rules_engine.cuarenta.hand import State
from rules_engine.cuarenta.table import CARDS_PER_CAPTURE, CARTON_CARDS, DECK, LOW_COUNT, carton_points
from rules_engine.entries import Entry
from rules_engine.errors import Code, Notice, Refusal
from rules_engine.sides import Score, Side, leader


def piles_of(entry: Entry) -> Score:
    return int(entry.words[0]), int(entry.words[1])


def count(state: State, entry: Entry) -> State:
    piles = piles_of(entry)
    _check_piles(state, piles)
    if sum(piles) < LOW_COUNT:
        state = state.noting(Notice.LOW_COUNT)
    larger = leader(piles)
    if larger is None:  # rule 10g
        points = state.rules.number("tie_at_20") if piles[0] == CARTON_CARDS else None
        return award(state, state.hand.dealer.rival, "dada", points, ends_hand=True)
    if max(piles) < CARTON_CARDS:  # rule 10f
        return award(state, larger, "majority", ends_hand=True)
    return award(state, larger, "carton", carton_points(max(piles)), ends_hand=True)


def falla(state: State, entry: Entry) -> State:
    last = state.previous and state.previous.last_move()
    if not (last and last.entry and last.entry.verb == "carton") or last.effect.closed_game:
        raise Refusal(Code.NO_FALLA, "7")
    piles = piles_of(last.entry)
    if piles[entry.side.rival.place] or not piles[entry.side.place]:
        raise Refusal(Code.NO_FALLA, "7")
    return award(state, entry.side, "falla")


def _check_piles(state: State, piles: Score) -> None:
    if sum(piles) > DECK:
        raise Refusal(Code.TOO_MANY_CARDS, "10h", total=sum(piles), deck=DECK)
    for side in Side:
        captures = state.hand.captures[side.place]
        if piles[side.place] < CARDS_PER_CAPTURE * captures:
            raise Refusal(Code.PILE_TOO_SMALL, "10h", side=side, captures=captures, least=CARDS_PER_CAPTURE * captures)
