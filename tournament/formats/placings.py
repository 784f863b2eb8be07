"""Ranks an elimination stage by how far each pair got."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from tournament.formats.plan import PlannedMatch, Section
from tournament.formats.resolve import Node, State


@dataclass(frozen=True, slots=True)
class Placing:
    rank: int
    entrant: int
    match: int  # the last one that it was seated in, or 0
    still_in: bool  # that match is yet to end, or was won
    lives_left: int | None = None  # where a pair has several


class _Progress(NamedTuple):
    lives: int  # counted in double elimination only, where the two sides' rounds do not measure the same thing
    round: int
    in_main_draw: bool
    still_in: bool
    was_contested: bool  # not so where neither pair turned up


def rank_by_progress(plan: Iterable[PlannedMatch], nodes: Mapping[int, Node], entrants: Sequence[int]) -> list[Placing]:
    """Ranks the pairs, best first.

    Pairs that went equally far share a rank, and keep the order of `entrants`. In double elimination the unbeaten stand
    above those with one loss, and those above the pairs that are out.
    """
    furthest = _furthest(sorted(plan, key=lambda match: match.number), nodes)
    ranks = shared_ranks({entrant: furthest[entrant][0] for entrant in entrants})
    return [Placing(rank, each, furthest[each][1], furthest[each][0].still_in) for each, rank in ranks.items()]


def shared_ranks(reached: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
    """Returns each pair's rank, the furthest first. Pairs that are level share one, and keep their order."""
    ranks: dict[int, int] = {}
    for _how_far, level in groupby(sorted(reached, key=reached.__getitem__, reverse=True), key=reached.__getitem__):
        ranks |= dict.fromkeys(level, len(ranks) + 1)
    return ranks


def _furthest(plan: Sequence[PlannedMatch], nodes: Mapping[int, Node]) -> dict[int, tuple[_Progress, int]]:
    double = any(match.section is Section.GRAND_FINAL for match in plan)
    furthest: dict[int, tuple[_Progress, int]] = {}
    for match in plan:
        node = nodes[match.number]
        if match.section is Section.SECOND_FINAL and node.state is State.BYE:
            continue
        is_main, was_contested = match.section is Section.MAIN, node.state is not State.DONE or node.winner is not None
        for place, seat in enumerate(node.seats):
            if isinstance(seat, int):
                still_in = node.state is not State.DONE or (node.winner is not None and node.winner.place == place)
                lives = _lives(match.section, place) if double and still_in else 0
                if node.is_winners_side and node.neither_came:  # it waits for its seat on the losers' side
                    lives, still_in = 1, True
                furthest[seat] = (_Progress(lives, match.round, is_main, still_in, was_contested), match.number)
    return furthest


def _lives(section: Section, place: int) -> int:
    unbeaten = section is Section.MAIN or (section is Section.GRAND_FINAL and place == 0)
    return 2 if unbeaten else 1
