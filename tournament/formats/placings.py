"""Ranks an elimination stage by how far each pair got."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tournament.formats.plan import PlannedMatch, Section
from tournament.formats.resolve import Node, State


@dataclass(frozen=True, slots=True)
class Placing:
    rank: int
    entrant: int
    match: int  # the last one that it was seated in
    still_in: bool  # that match is yet to end, or was won


def rank_by_progress(plan: Iterable[PlannedMatch], nodes: Mapping[int, Node], entrants: Sequence[int]) -> list[Placing]:
    """Best first. Pairs that went equally far share a rank, and keep the order of `entrants`."""
    furthest: dict[int, tuple[tuple[int, bool, bool], int]] = {}
    for match in sorted(plan, key=lambda match: match.number):
        node = nodes[match.number]
        for place, seat in enumerate(node.seats):
            if isinstance(seat, int):
                still_in = node.state is not State.DONE or (node.winner is not None and node.winner.place == place)
                furthest[seat] = ((match.round, match.section is Section.MAIN, still_in), match.number)
    placings: list[Placing] = []
    for entrant in sorted(entrants, key=lambda entrant: furthest[entrant][0], reverse=True):
        progress, number = furthest[entrant]
        level = placings and furthest[placings[-1].entrant][0] == progress
        placings.append(Placing(placings[-1].rank if level else len(placings) + 1, entrant, number, progress[2]))
    return placings
