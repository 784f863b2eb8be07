"""Expands a tap that stands for a whole hand.

`mano A:4 B:2` is an envido bid up to 4 won by A, then a truc of 2 won by B.
The envido is `-`, or a side with a bid or `falta`. The truc is `-`, `pardas`, or a side with a number or `fora`.
In its place `antes` puts the envido in the hand before, and `?` asks which hand it is of if that changes the score.
`piden A envido 4` is what a pair asks for, to be checked against the table.
Calls already on the sheet are finished rather than written again, so the two ways of scoring mix.
"""

import re
from dataclasses import replace

from rules_engine.entries import Entry
from rules_engine.errors import Code, Refusal
from rules_engine.sides import Side
from rules_engine.truc.hand import EnvidoPhase, State, Verdict
from rules_engine.truc.late_envido import last_hand, making_room_for_another
from rules_engine.truc.table import ENVIDO_RULE
from rules_engine.truc.whole_hand import THREE_PARDAS, EnvidoWon, Play, finishing_entries

_WHOLE_HAND = re.compile(r"mano (-|[AB]:(?:[0-9]{1,2}|falta)) (-|pardas|[AB]:(?:[0-9]|fora))")
_LONE_ENVIDO = re.compile(r"mano ([AB]:(?:[0-9]{1,2}|falta)) (\?|antes)")
_ASKED = re.compile(r"piden ([AB]) (envido|truc) ([0-9]{1,3})")


def expand(play: Play, state: State, line: str) -> list[Entry] | None:
    if asked := _ASKED.fullmatch(line):
        return [_asked(state, Side(asked[1]), asked[2], int(asked[3]))]
    if lone := _LONE_ENVIDO.fullmatch(line):
        return _lone_envido(play, state, lone[1], is_of_the_last_hand=lone[2] == "antes" or state.is_over)
    found = _WHOLE_HAND.fullmatch(line)
    if not found or found[1] == found[2] == "-":
        return None
    envido, truc = found.groups()
    try:
        return finishing_entries(play, state, _envido_won(envido), _verdict(truc))
    except Refusal as refusal:
        refusal.remedy = _with_the_sheets_values(state, envido, truc)
        raise


def _lone_envido(play: Play, state: State, word: str, *, is_of_the_last_hand: bool) -> list[Entry] | None:
    envido, last = EnvidoWon(Side(word[0]), _piedras_in(word)), last_hand(state)
    if is_of_the_last_hand and not last:
        raise Refusal(Code.ENVIDO_ALREADY_CALLED, ENVIDO_RULE)
    if last and is_of_the_last_hand:
        return last.with_envido(play, envido)
    if last and not last.scores_as_the_next(state, envido):
        question = Refusal(Code.WHICH_HAND, ENVIDO_RULE)
        question.readings = (f"mano {word} antes", f"mano {word} -")
        raise question
    if room := making_room_for_another(play, state):
        emptied = replace(state, hand=state.hand.dropped())
        return [*room, *finishing_entries(play, emptied, envido, None)]
    return expand(play, state, f"mano {word} -")


def _with_the_sheets_values(state: State, envido: str, truc: str) -> str:
    """Returns the hand's line with the bid of an accepted envido and the points of a decided truc.

    Who won either is never guessed.
    """
    called, verdict, claimed = state.hand.envido, state.hand.verdict, _verdict(truc)
    if called.phase is not EnvidoPhase.ACCEPTED or envido == "-":
        return ""
    if verdict and claimed and claimed.winner is verdict.winner:
        truc = "-"
    return f"mano {envido[0]}:{'falta' if called.falta else called.stake_after(called.calls)} {truc}"


def _envido_won(word: str) -> EnvidoWon | None:
    return None if word == "-" else EnvidoWon(Side(word[0]), _piedras_in(word))


def _verdict(word: str) -> Verdict | None:
    return None if word == "-" else THREE_PARDAS if word == "pardas" else Verdict(Side(word[0]), _piedras_in(word))


def _piedras_in(word: str) -> int | None:
    """Returns the piedras that a word states, or None for a falta or a joc fora."""
    return int(word[2:]) if word[2:].isdigit() else None


def _asked(state: State, side: Side, half: str, piedras: int) -> Entry:
    hand = state.hand
    if half == "envido":
        unanswered, called = hand.envido.phase is EnvidoPhase.UNANSWERED, hand.envido.phase is EnvidoPhase.ACCEPTED
    else:  # a "no quiero" would go to an envido that interrupted the truc
        unanswered = hand.truc.unanswered and hand.envido.phase is not EnvidoPhase.UNANSWERED
        called = bool(hand.truc.rung or hand.tricks)
    if unanswered:
        return Entry("no-quiero", (side.rival,), stated=piedras)
    if called:
        return Entry("gana-envido" if half == "envido" else "gana", (side,), stated=piedras)
    return Entry("piedras", (side, half, str(piedras)))
