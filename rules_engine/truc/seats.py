"""Records who sits where. Entries name seats, so this changes only which player each seat stands for."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.entries import Entry, with_sides_swapped
from rules_engine.sides import Side
from rules_engine.truc.hand import State, TrucHand
from rules_engine.truc.table import SEATS

TURNED, AS_LISTED = "al-reves", "en-orden"


def seat_players(state: State, entry: Entry) -> State:
    others = state.turned - {entry.side}
    return replace(state, turned=others | {entry.side} if entry.words[1] == TURNED else others)


def seating(side: Side, *, is_turned: bool) -> Entry:
    return Entry("asientos", (side, TURNED if is_turned else AS_LISTED))


def mirrored(entries: Sequence[Entry]) -> list[Entry]:
    """Rewrites the entries for swapped pairs.

    Nobody moves, so every seat takes the name of the one before it, which leaves the new pair B turned.
    """
    opening = [seating(Side.B, is_turned=True), Entry("reparte", (SEATS[TrucHand().dealer - 1],))]
    return [*opening, *map(_mirrored, entries)] if entries else []


def _mirrored(entry: Entry) -> Entry:
    words = entry.words
    if entry.verb == "asientos":
        return seating(entry.side.rival, is_turned=(words[1] == TURNED) == (entry.side is Side.B))
    if len(words) == len(SEATS):
        return replace(entry, words=(*words[1:], words[0]))
    if words and words[0] in SEATS:
        return replace(entry, words=(SEATS[SEATS.index(words[0]) - 1], *words[1:]))
    return with_sides_swapped(entry)
