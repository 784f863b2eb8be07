"""Fills seats from results, blind to the format. Advancing a winner and taking one back are the same code."""

import heapq
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

from rules_engine.sides import Side
from tournament.formats.plan import Origin, PlannedMatch, Source


class Gap(StrEnum):
    """Says why a seat holds no pair."""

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
class LoggedPlay:
    """Holds what a match's log says. A match whose log holds no play has none."""

    over: bool = False
    winner: Side | None = None
    awaits_confirmation: bool = False  # its players have ended it, so a withdrawal comes too late to decide it


@dataclass(frozen=True, slots=True)
class Node:
    """Holds what `resolve` needs of a match. `seats`, `state` and `winner` follow from the rest."""

    number: int
    sources: tuple[Source, Source]
    play: LoggedPlay | None = None
    seats: tuple[Seat, Seat] = (Gap.UNKNOWN, Gap.UNKNOWN)
    state: State = State.WAITING
    winner: Side | None = None
    forfeits: frozenset[Side] = frozenset()  # a walkover on record, which stands whoever withdraws or returns later
    is_winners_side: bool = False  # of a double elimination: a first loss here, even of both pairs, puts nobody out

    @property
    def given_up_by(self) -> frozenset[Side]:
        """Returns the sides that lost the match with no result in its log."""
        is_walkover = self.state is State.DONE and not (self.play and self.play.over)
        return frozenset(side for side in Side if is_walkover and side is not self.winner)

    @property
    def neither_came(self) -> bool:
        return self.play == LoggedPlay(over=True, winner=None)

    @property
    def may_pass_on_absentees(self) -> bool:
        """Returns whether the pairs that it sends on can change while its own seats and winner do not."""
        return self.is_winners_side and self.state is State.DONE and (not self.winner or Gap.NOBODY in self.seats)

    def sends(self, origin: Origin) -> Seat:
        """Returns who goes on from here as the winner, as the loser, or to a rematch."""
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


class ResolvableStage(Protocol):
    """Reads a stage one match at a time, so that a large one need not be loaded."""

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


def resolve(bracket: ResolvableStage, changed: Iterable[int]) -> dict[int, Node]:
    """Returns the matches that differ now, visiting only `changed` and what lies downstream of a difference.

    A match that is reseated loses its play, which was between other pairs. The caller decides whether it may.
    """
    updates: dict[int, Node] = {}
    queued = set(changed)
    queue = sorted(queued)

    def current(number: int) -> Node:
        return updates.get(number) or bracket.node(number)

    while queue:
        stored = bracket.node(heapq.heappop(queue))
        first, second = (_seat(bracket, current, stored, source) for source in stored.sources)
        node = stored
        if (first, second) != stored.seats:
            node = replace(stored, seats=(first, second), play=None, forfeits=frozenset())
        state, winner = _standing(bracket, node)
        node = replace(node, state=state, winner=winner)
        if node != stored:
            updates[node.number] = node
        if node != stored or node.may_pass_on_absentees:
            for follower in set(bracket.followers(node.number)) - queued:
                queued.add(follower)
                heapq.heappush(queue, follower)
    return updates


def seat_plan(
    plan: Iterable[PlannedMatch], seeds: Mapping[int, int], withdrawn: Collection[int] = ()
) -> dict[int, Node]:
    """Returns every match of a new draw, with its seeds seated and its byes cleared."""
    bracket = MemoryBracket((Node(match.number, match.sources) for match in plan), seeds, withdrawn)
    return bracket.nodes | resolve(bracket, bracket.nodes)


def _seat(bracket: ResolvableStage, current: Callable[[int], Node], node: Node, source: Source) -> Seat:
    if source.feeder is None:
        return bracket.seed(source.number) if source.origin is Origin.SEED else Gap.BYE
    feeder = current(source.feeder)
    if source.origin is Origin.REMATCH:
        return _rematch(current, feeder)
    seat = feeder.sends(source.origin)
    if seat is not Gap.NOBODY or node.is_winners_side:
        return seat
    # The second of the winners' final's two has only the grand final left to go to.
    dropping = _dropping(current, feeder)[0 if source.origin is Origin.LOSER else 1 :]
    return dropping[0] if dropping else seat


def _dropping(current: Callable[[int], Node], node: Node) -> list[Seat]:
    """Returns the pairs that leave a match of the winners' side with one loss, for not turning up, and need a seat.

    A match has one seat for its loser. So of two absent pairs, side A takes that of the next match: a walkover, which
    has no loser of its own.
    """
    if not node.is_winners_side:
        return []
    if node.neither_came:
        return [node.seats[1], node.seats[0]]
    empty = (source.number for source, seat in zip(node.sources, node.seats, strict=True) if seat is Gap.NOBODY)
    return [entrant for number in empty for entrant in _dropping(current, current(number))[1:]]


def _rematch(current: Callable[[int], Node], final: Node) -> Seat:
    """Returns who takes side A of the second final.

    That final is owed only to a pair that came to the first unbeaten.
    """
    feeder = final.sources[0].feeder
    if feeder is None or final.state is not State.DONE or not current(feeder).is_winners_side:
        return final.sends(Origin.REMATCH)
    if current(feeder).winner is None and current(feeder).state is State.DONE:
        return Gap.BYE
    return final.seats[0] if final.neither_came else final.sends(Origin.REMATCH)


def _standing(bracket: ResolvableStage, node: Node) -> tuple[State, Side | None]:
    if Gap.BYE in node.seats:
        return State.BYE, None
    if Gap.UNKNOWN in node.seats:
        return State.WAITING, None
    if node.play and node.play.over:
        return State.DONE, node.play.winner
    if node.play and node.play.awaits_confirmation and not node.forfeits:
        return State.LIVE, None
    absent = node.forfeits or {side for side in Side if not _can_play(bracket, node.seats[side.place])}
    if absent:
        return State.DONE, next((side for side in Side if side not in absent), None)
    return State.LIVE if node.play else State.READY, None


def _can_play(bracket: ResolvableStage, seat: Seat) -> bool:
    return isinstance(seat, int) and not bracket.has_withdrawn(seat)
