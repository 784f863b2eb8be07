"""Expands the taps that stand for more than one entry, or whose entries depend on what came just before."""

import re

from rules_engine.cuarenta.claims import is_capture_by
from rules_engine.cuarenta.hand import State
from rules_engine.entries import UNDO, Entry
from rules_engine.sides import Side

_SECOND_DEAL = re.compile(r"segunda (ronda|doble-ronda) ([AB])")
_COUNT_WITH_FALLA = re.compile(r"carton-y-falla ([0-9]{1,2}) ([0-9]{1,2}) ([AB])")
_VEO = re.compile(r"veo ([AB]) (anula|no-procede|procede-y-deshace)")
_LATE_VEO = re.compile(r"veo ([AB]) no-procede")


def expand(state: State, line: str) -> list[Entry] | None:
    if found := _SECOND_DEAL.fullmatch(line):
        ronda = Entry(found[1], (found[2],))
        return [ronda] if state.hand.second_deal else [Entry("reparto"), ronda]
    if found := _COUNT_WITH_FALLA.fullmatch(line):
        return [Entry("carton", (found[1], found[2])), Entry("falla", (found[3],))]
    if found := _VEO.fullmatch(line):
        return _veo(state, Side(found[1]), found[2])
    return None


def late_veo(caller: Side) -> Entry:
    return Entry("nota", text=f"veo {caller} no-procede")


def late_veo_by(entry: Entry) -> Side | None:
    """Returns the caller, if the entry is the note that stands for a veo which came too late to cost anything."""
    found = _LATE_VEO.fullmatch(entry.text) if entry.verb == "nota" else None
    return Side(found[1]) if found else None


def _veo(state: State, caller: Side, verdict: str) -> list[Entry] | None:
    """Returns a veo's entries.

    The caller plays before the judge checks (rule 3b), so that play may be on the sheet already.
    """
    if verdict == "no-procede":
        last = state.last_move()
        too_late_to_cost = last and last.effect.closed_game and is_capture_by(last, caller.rival)
        return [late_veo(caller)] if too_late_to_cost else None
    undo = [UNDO] if is_capture_by(state, caller) else []
    return [*undo, Entry("veo", (caller, "anula" if verdict == "anula" else "procede"))]
