"""A whole hand in one tap: `mano A:4 B:2` is an envido bid up to 4 won by A, then a truc of 2 won by B.

The envido is `-`, or a side with a bid or `falta`. The truc is `-`, `pardas`, or a side with a figure or `fora`.
`piden A envido 4` is what a pair asks for, to be checked against the table.
Calls already on the sheet are finished rather than written again, so the two ways of scoring mix.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from rules_engine.entries import Entry
from rules_engine.errors import Code, Refusal
from rules_engine.sides import Side
from rules_engine.state import Effect
from rules_engine.truc import stakes
from rules_engine.truc.hand import Phase, State
from rules_engine.truc.table import ENVIDO_RULE, JOC_FORA, RUNGS

_WHOLE_HAND = re.compile(r"mano (-|[AB]:(?:[0-9]{1,2}|falta)) (-|pardas|[AB]:(?:[0-9]|fora))")
_ASKED = re.compile(r"piden ([AB]) (envido|truc) ([0-9]{1,3})")

Play = Callable[[State, Entry], State]


def expand(play: Play, state: State, line: str) -> list[Entry] | None:
    if asked := _ASKED.fullmatch(line):
        return [_asked(state, Side(asked[1]), asked[2], int(asked[3]))]
    found = _WHOLE_HAND.fullmatch(line)
    if not found or found[1] == found[2] == "-":
        return None
    envido, truc = found.groups()
    is_open = state.hand.envido.phase in (Phase.UNANSWERED, Phase.ACCEPTED)
    if truc != "-" and (state.hand.verdict or (is_open and envido == "-")):
        raise Refusal(Code.TANTOS_PENDING, ENVIDO_RULE)  # or this hand and the next would run into one
    is_on_the_sheet = envido == "-" or (truc != "-" and _was_paid(state, Side(envido[0]), envido[2:]))
    entries = [] if is_on_the_sheet else _envido(state, Side(envido[0]), envido[2:])
    try:
        for entry in entries:
            state = play(replace(state, effect=Effect()), entry)
    except Refusal:
        return entries  # whoever applies them meets the same refusal, with the match's own checks before it
    if truc == "-" or (entries and state.effect.closed_game):
        return entries  # an envido that ends the cama voids the truc
    return entries + _truc(state, truc)


def _was_paid(state: State, winner: Side, bid: str) -> bool:
    envido = state.hand.envido
    return envido.winner is winner and (envido.falta if bid == "falta" else int(bid) in envido.figures)


def _asked(state: State, side: Side, half: str, piedras: int) -> Entry:
    hand = state.hand
    if half == "envido":
        unanswered, called = hand.envido.phase is Phase.UNANSWERED, hand.envido.phase is Phase.ACCEPTED
    else:
        unanswered, called = hand.truc.unanswered, bool(hand.truc.rung or hand.tricks)
    if unanswered:
        return Entry("no-quiero", (side.rival,), stated=piedras)
    if called:
        return Entry("gana-envido" if half == "envido" else "gana", (side,), stated=piedras)
    return Entry("piedras", (side, half, str(piedras)))


def _envido(state: State, winner: Side, bid: str) -> list[Entry]:
    envido = state.hand.envido
    pays = (stakes.falta_stake(state) if bid == "falta" else stakes.capped(state, int(bid))).pays
    settled = Entry("gana-envido", (winner,))
    if envido.phase in (Phase.UNANSWERED, Phase.ACCEPTED) and envido.caller:
        if stakes.if_accepted(state, envido).pays == pays:
            return [*_accepting(state), settled] if envido.phase is Phase.UNANSWERED else [settled]
        if envido.phase is Phase.ACCEPTED:
            return [replace(settled, stated=pays or state.rules.target)]  # refused, with the right figure
        if envido.caller is winner and stakes.if_refused(state, envido).pays == pays:
            return [Entry("no-quiero", (winner.rival,))]
    if pays is None:  # a falta in malas has no figure, so it goes by its calls
        return [Entry("falta", (winner,)), Entry("quiero", (winner.rival,)), settled]
    return [Entry("piedras", (winner, "envido", str(pays)))]


def _truc(state: State, result: str) -> list[Entry]:
    truc = state.hand.truc
    if result == "pardas":
        return [*_accepting(state), Entry("pardas")] if truc.unanswered else [Entry("pardas")]
    winner, figure = Side(result[0]), result[2:]
    if figure != "fora" and not (truc.rung or state.hand.tricks):
        return [Entry("piedras", (winner, "truc", figure))]
    rung = JOC_FORA if figure == "fora" else int(figure) - 1
    if truc.unanswered and truc.caller is winner and rung == truc.accepted:
        return [Entry("no-quiero", (winner.rival,))]
    if not truc.rung <= rung <= JOC_FORA or figure == str(JOC_FORA + 1):
        return [Entry("piedras", (winner, "truc", figure))]  # refused: the calls on the sheet say otherwise
    caller, calls = truc.caller or winner.rival, []
    for verb in RUNGS[truc.rung : rung]:
        caller = caller.rival
        calls.append(Entry(verb, (caller,)))
    accepted = [Entry("quiero", (caller.rival,))] if calls or truc.unanswered else []
    return [*calls, *accepted, Entry("gana", (winner,))]


def _accepting(state: State) -> list[Entry]:
    caller = state.hand.awaited_by
    return [Entry("quiero", (caller.rival,))] if caller else []
