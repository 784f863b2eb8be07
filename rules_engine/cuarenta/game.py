"""Lists Cuarenta's entries and the function that takes each, and puts the game together."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules_engine.cuarenta import board, claims, count, shorthand
from rules_engine.cuarenta.awards import award, win_chica
from rules_engine.cuarenta.hand import CuarentaHand, State
from rules_engine.cuarenta.picture import score_picture
from rules_engine.cuarenta.race import RACE
from rules_engine.cuarenta.random_play import random_entry
from rules_engine.cuarenta.rulebook import rulebook
from rules_engine.cuarenta.table import CAPTURES, OPTIONS, PRESETS, TANTO, TARGET
from rules_engine.cuarenta.tallies import MEASURES, tally
from rules_engine.cuarenta.words import VOCABULARY
from rules_engine.entries import NUMBER, SIDE, Entry, Syntax, with_sides_swapped
from rules_engine.game import Game
from rules_engine.sides import Side

VERDICTS = ("procede", "anula", "no-procede")

_BY_A_SIDE: dict[str, Callable[[State, Entry], State]] = {
    **dict.fromkeys(CAPTURES, claims.capture),
    "ronda": claims.ronda,
    "doble-ronda": claims.ronda,
    "pedir-mal": claims.false_claim,
    "mal-reparto": claims.misdeal,
    "falla": count.falla,
    "reparte": claims.name_dealer,
}
_MOVES = _BY_A_SIDE | {"reparto": claims.second_deal, "veo": claims.veo, "carton": count.count}


def mirrored(entries: Sequence[Entry]) -> list[Entry]:
    """Rewrites a match's entries for a sheet that has its pairs the other way round."""
    return [Entry("reparte", (CuarentaHand().dealer.rival,)), *map(_mirrored, entries)] if entries else []


def _mirrored(entry: Entry) -> Entry:
    if caller := shorthand.late_veo_by(entry):
        return shorthand.late_veo(caller.rival)
    return replace(entry, words=entry.words[::-1]) if entry.verb == "carton" else with_sides_swapped(entry)


CUARENTA = Game(
    name="cuarenta",
    options=OPTIONS,
    presets=PRESETS,
    play_all_needs=("zapateria", "off"),
    target=lambda _options: TARGET,
    score_step=TANTO,
    target_rule="1b",
    match_rule="1a",
    first_hand=CuarentaHand(),
    syntax={
        **{verb: Syntax(SIDE, f"{verb} A") for verb in _BY_A_SIDE},
        "reparto": Syntax("", "reparto"),
        "veo": Syntax(f"{SIDE} ({'|'.join(VERDICTS)})", "veo A procede"),
        "carton": Syntax(f"{NUMBER} {NUMBER}", "carton 23 14"),
    },
    play=lambda state, entry: _MOVES[entry.verb](state, entry),
    win_game=win_chica,
    buttons=(
        *(Entry(verb, (side,)) for verb in _BY_A_SIDE for side in Side),
        *(Entry("veo", (side, verdict)) for verdict in VERDICTS for side in Side),
        Entry("reparto"),
    ),
    expand=shorthand.expand,
    reopens=lambda entry: entry.verb == "veo" and entry.words[1] == "anula",
    next_hand=CuarentaHand.passed,
    give_award=lambda state, side, points: award(state, side, "premio", points),
    tally_steps=(2, 4, 6, 10),
    time_zone="America/Guayaquil",
    vocabulary=VOCABULARY,
    board=board.board,
    form_values=board.form_values,
    blanks=board.blanks,
    follow_ups=board.follow_ups,
    mirrored=mirrored,
    score_picture=score_picture,
    rulebook=rulebook,
    tally=tally,
    measures=MEASURES,
    random_entry=random_entry,
    race=RACE,
)
