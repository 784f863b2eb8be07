"""Lists Truc's entries and the function that takes each, and puts the game together."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rules_engine.entries import NUMBER, SIDE, Entry, Syntax
from rules_engine.errors import Code, Refusal
from rules_engine.game import Game
from rules_engine.sides import Side
from rules_engine.truc import board, calls, envido, forms, seats, shorthand, tricks
from rules_engine.truc.closing import win_cama
from rules_engine.truc.hand import State, TrucHand
from rules_engine.truc.picture import score_picture
from rules_engine.truc.race import RACE
from rules_engine.truc.random_play import random_entry
from rules_engine.truc.rulebook import rulebook
from rules_engine.truc.simple_board import simple_board
from rules_engine.truc.table import ENVIDO_RULE, OPTIONS, PRESETS, RUNGS, SEATS
from rules_engine.truc.tallies import MEASURES, tally
from rules_engine.truc.words import VOCABULARY

Move = Callable[[State, Entry], State]

_CARD = "[0-9]{1,2}[a-z]"
_SHOWN = rf"(-|{NUMBER}|{_CARD}(\+{_CARD}){{1,2}})"


def name_dealer(state: State, entry: Entry) -> State:
    if state.hand.begun:
        raise Refusal(Code.HAND_IN_PROGRESS, case="dealer")
    return replace(state, hand=TrucHand(SEATS.index(entry.words[0])))


_BY_A_SEAT_OR_SIDE: dict[str, Move] = {
    "envido": envido.open_envido,
    "vuelvo": envido.raise_envido,
    "falta": envido.falta,
}
_BY_A_SIDE: dict[str, Move] = {
    **dict.fromkeys(RUNGS, calls.call_rung),
    "quiero": calls.answer,
    "no-quiero": calls.answer,
    "me-voy": calls.throw_in,
    "gana-envido": envido.settle,
    "gana": tricks.win_tricks,
}
_MOVES: dict[str, Move] = {
    **_BY_A_SEAT_OR_SIDE,
    **_BY_A_SIDE,
    "tantos": envido.settle,
    "baza": tricks.trick,
    "pardas": tricks.all_pardas,
    "piedras": tricks.record_points,
    "reparte": name_dealer,
    "asientos": seats.seat_players,
}


def play(state: State, entry: Entry) -> State:
    move = _MOVES[entry.verb]
    if state.hand.verdict and move not in (envido.settle, seats.seat_players):
        raise Refusal(Code.TANTOS_PENDING, ENVIDO_RULE)
    return move(state, entry)


TRUC = Game(
    name="truc",
    options=OPTIONS,
    presets=PRESETS,
    play_all_needs=("joc_fora", "cama"),
    target=lambda options: int(options["piedras"]),
    score_step=1,
    target_rule="3",
    match_rule="2",
    first_hand=TrucHand(),
    syntax={
        **{verb: Syntax(f"{SIDE}[12]?( {NUMBER})?", f"{verb} A") for verb in ("envido", "vuelvo")},
        "falta": Syntax(f"{SIDE}[12]?", "falta A"),
        **{verb: Syntax(SIDE, f"{verb} A") for verb in _BY_A_SIDE},
        "tantos": Syntax(" ".join([_SHOWN] * len(SEATS)), "tantos 27 31 - 7o+6o+3c"),
        "baza": Syntax(f"{SIDE}|parda|{' '.join([_CARD] * len(SEATS))}", "baza A · baza parda · baza 1e 3o 7c 4b"),
        "pardas": Syntax("", "pardas"),
        "piedras": Syntax(f"{SIDE} (envido|truc) {NUMBER}", "piedras A envido 4"),
        "reparte": Syntax(f"{SIDE}[12]", "reparte B1"),
        "asientos": Syntax(f"{SIDE} ({seats.TURNED}|{seats.AS_LISTED})", f"asientos B {seats.TURNED}"),
    },
    play=play,
    win_game=win_cama,
    buttons=(
        *(Entry(verb, (side,)) for verb in (*_BY_A_SEAT_OR_SIDE, *_BY_A_SIDE, "baza") for side in Side),
        *(Entry("reparte", (seat,)) for seat in SEATS),
        Entry("baza", ("parda",)),
        Entry("pardas"),
    ),
    expand=partial(shorthand.expand, play),
    next_hand=TrucHand.passed,
    time_zone="Europe/Madrid",
    vocabulary=VOCABULARY,
    board=board.board,
    simple_board=simple_board,
    form_values=forms.form_values,
    blanks=forms.blanks,
    hand_form=forms.hand_form,
    mirrored=seats.mirrored,
    verdict=forms.verdict,
    score_picture=score_picture,
    rulebook=rulebook,
    tally=tally,
    measures=MEASURES,
    random_entry=random_entry,
    race=RACE,
)
