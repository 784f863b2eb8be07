"""Fills seats from results, blind to the format. Advancing a winner and taking one back are the same code."""

import heapq
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

from rules_engine.sides import Side
from tournament.formats.plan import Origin, PlannedMatch, Source


class Gap(StrEnum):
    """Why a seat holds no pair."""

    UNKNOWN = "unknown"  # its feeder has not ended
    BYE = "bye"  # the draw has nobody for it
    NOBODY = "nobody"  # its feeder ended and sent no pair


class State(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    LIVE = "live"
    DONE = "done"
    BYE = "bye"


Seat = int | Gap  # an entrant's id, or why there is none


@dataclass(frozen=True, slots=True)
class Play:
    """What a match's log says. A match whose log holds no play has none."""

    over: bool = False
    winner: Side | None = None


@dataclass(frozen=True, slots=True)
class Node:
    """A match as resolving sees it. `seats`, `state` and `winner` are what follows from the rest."""

    number: int
    sources: tuple[Source, Source]
    play: Play | None = None
    seats: tuple[Seat, Seat] = (Gap.UNKNOWN, Gap.UNKNOWN)
    state: State = State.WAITING
    winner: Side | None = None

    def sends(self, origin: Origin) -> Seat:
        """Who goes on from here as the winner, as the loser, or to a rematch."""
        if self.state is State.BYE:
            other = self.seats[1] if self.seats[0] is Gap.BYE else self.seats[0]
            return other if origin is Origin.WINNER else Gap.BYE
        if self.state is not State.DONE:
            return Gap.UNKNOWN
        if origin is Origin.REMATCH:
            return self.seats[0] if self.winner is Side.B and isinstance(self.seats[0], int) else Gap.BYE
        if self.winner is None:
            return Gap.NOBODY
        return self.seats[(self.winner if origin is Origin.WINNER else self.winner.rival).place]


class Bracket(Protocol):
    """A stage, read a match at a time so that a large one need not be loaded."""

    def node(self, number: int) -> Node: ...

    def followers(self, number: int) -> Iterable[int]: ...

    def seed(self, number: int) -> Seat: ...

    def has_withdrawn(self, entrant: int) -> bool: ...


class MemoryBracket:
    def __init__(self, nodes: Iterable[Node], seeds: Mapping[int, int], withdrawn: Collection[int] = ()) -> None:
        self.nodes = {node.number: node for node in nodes}
        self.seeds = seeds
        self.withdrawn = withdrawn
        self._followers: dict[int | None, list[int]] = {}
        for node in self.nodes.values():
            for source in node.sources:
                self._followers.setdefault(source.feeder, []).append(node.number)

    def node(self, number: int) -> Node:
        return self.nodes[number]

    def followers(self, number: int) -> Iterable[int]:
        return self._followers.get(number, ())

    def seed(self, number: int) -> Seat:
        return self.seeds.get(number, Gap.BYE)

    def has_withdrawn(self, entrant: int) -> bool:
        return entrant in self.withdrawn


def resolve(bracket: Bracket, changed: Iterable[int]) -> dict[int, Node]:
    """The matches that differ now, visiting only `changed` and what lies downstream of a difference.

    A match that is reseated loses its play, which was between other pairs. The caller decides whether it may.
    """
    updates: dict[int, Node] = {}
    queued = set(changed)
    queue = sorted(queued)
    while queue:
        stored = bracket.node(heapq.heappop(queue))
        first, second = (_seat(bracket, updates, source) for source in stored.sources)
        play = stored.play if (first, second) == stored.seats else None
        state, winner = _standing(bracket, (first, second), play)
        node = replace(stored, seats=(first, second), play=play, state=state, winner=winner)
        if node != stored:
            updates[node.number] = node
            for follower in set(bracket.followers(node.number)) - queued:
                queued.add(follower)
                heapq.heappush(queue, follower)
    return updates


def seat_plan(
    plan: Iterable[PlannedMatch], seeds: Mapping[int, int], withdrawn: Collection[int] = ()
) -> dict[int, Node]:
    """Every match of a new draw, with its seeds seated and its byes cleared."""
    bracket = MemoryBracket((Node(match.number, match.sources) for match in plan), seeds, withdrawn)
    return bracket.nodes | resolve(bracket, bracket.nodes)


def _seat(bracket: Bracket, updates: Mapping[int, Node], source: Source) -> Seat:
    if source.feeder is None:
        return bracket.seed(source.number) if source.origin is Origin.SEED else Gap.BYE
    return (updates.get(source.feeder) or bracket.node(source.feeder)).sends(source.origin)


def _standing(bracket: Bracket, seats: tuple[Seat, Seat], play: Play | None) -> tuple[State, Side | None]:
    if Gap.BYE in seats:
        return State.BYE, None
    if Gap.UNKNOWN in seats:
        return State.WAITING, None
    if play and play.over:
        return State.DONE, play.winner
    present = [side for side, seat in zip(Side, seats, strict=True) if _can_play(bracket, seat)]
    if len(present) < len(seats):
        return State.DONE, present[0] if present else None
    return State.LIVE if play else State.READY, None


def _can_play(bracket: Bracket, seat: Seat) -> bool:
    return isinstance(seat, int) and not bracket.has_withdrawn(seat)
