"""Deals a hand of Truc, and bids and plays it card by card, with no knowledge of the chances' model."""

from rules_engine.sides import Side, leader
from rules_engine.truc.cards import card_order, envido_points
from rules_engine.truc.hand import side_of
from rules_engine.truc.stakes import call_limit, leader_lacks
from rules_engine.truc.table import RUNGS
from rules_engine.truc.tricks import hand_winner

# The least that a pair must think it holds: to make each call in turn, and to accept it.
ENVIDO_CALLS, ENVIDO_ACCEPTS = (30, 32, 33.5), (29, 30.5, 32)
FALTA_CALL, FALTA_ACCEPT = 34.5, 32.5
TRUC_CALLS, TRUC_ACCEPTS = (20, 22, 24, 25), (17.5, 19.5, 21, 22)
MISJUDGED_BY = 1, 4  # with care, and without
BLUFFS = 0.08
STRONGEST = 10


def hand(state, care, chance):
    """Yields a hand's entries. `care` is how often each side thinks, rather than misjudge its cards and throw any."""
    strength = {card: STRONGEST - rank for rank, cards in enumerate(card_order(state.rules)) for card in cards}
    dealt = chance.sample(list(strength), 12)
    seats = [(state.hand.mano + turn) % 4 for turn in range(4)]
    cards = {seat: dealt[seat::4] for seat in seats}
    careful = {side: chance.random() < care[side] for side in Side}

    def as_judged(side, value):
        return chance.gauss(value, MISJUDGED_BY[not careful[side]])

    if call_limit(state) != 0:
        tantos = {seat: envido_points(cards[seat]) for seat in seats}
        held = {side: as_judged(side, max(tantos[side.place], tantos[side.place + 2])) for side in Side}
        yield from _envido(state, held, side_of(max(seats, key=tantos.get)), chance)
    ranks = {seat: sorted(strength[card] for card in cards[seat]) for seat in seats}
    held = {side: as_judged(side, sum(sorted(ranks[side.place] + ranks[side.place + 2])[-3:])) for side in Side}
    yield from _truc(state, held, chance)
    yield from _tricks(seats, ranks, careful, chance)


def _opener(state, held, least, chance):
    first = side_of(state.hand.mano)
    return next((side for side in (first, first.rival) if held[side] >= least or chance.random() < BLUFFS), None)


def _envido(state, held, winner, chance):
    side = _opener(state, held, ENVIDO_CALLS[0], chance)
    if not side:
        return
    yield f"envido {side}"
    calls, side = 1, side.rival
    while calls < (call_limit(state) or len(ENVIDO_CALLS)) and ENVIDO_CALLS[calls] <= held[side] < FALTA_CALL:
        yield f"vuelvo {side}"
        calls, side = calls + 1, side.rival
    least = ENVIDO_ACCEPTS[calls - 1]
    if held[side] >= FALTA_CALL:
        yield f"falta {side}"
        least, side = FALTA_ACCEPT, side.rival
    if held[side] >= least or leader_lacks(state) == 1:
        yield f"quiero {side}"
        yield f"gana-envido {winner}"
    else:
        yield f"no-quiero {side}"


def _truc(state, held, chance):
    side = _opener(state, held, TRUC_CALLS[0], chance)
    if not side:
        return
    for rung, call in enumerate(RUNGS, 1):
        yield f"{call} {side}"
        side = side.rival
        if rung == len(RUNGS) or (held[side] < TRUC_CALLS[rung] and chance.random() >= BLUFFS):
            break
    refusing_loses = state.score[side.rival.place] + rung >= state.rules.target
    yield f"{'quiero' if held[side] >= TRUC_ACCEPTS[rung - 1] or refusing_loses else 'no-quiero'} {side}"


def _tricks(seats, ranks, careful, chance):
    takers = ()
    while len(takers) < 3 and not hand_winner(takers):
        played, best = {}, [0, 0]
        for seat in seats:
            own, rivals = best[seat % 2], best[1 - seat % 2]
            cheapest = next((rank for rank in ranks[seat] if own <= rivals < rank), ranks[seat][0])
            played[seat] = cheapest if careful[side_of(seat)] else chance.choice(ranks[seat])
            ranks[seat].remove(played[seat])
            best[seat % 2] = max(own, played[seat])
        takers += (leader(tuple(best)),)
        yield f"baza {takers[-1] or 'parda'}"
        first = seats.index(max(seats, key=played.get))
        seats = seats[first:] + seats[:first]
