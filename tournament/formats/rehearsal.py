"""Plays a plan through on a number of tables, to count its matches and sittings before anyone sits down."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules_engine.sides import Side
from tournament.formats.knockout import plan_knockout
from tournament.formats.plan import PlannedMatch
from tournament.formats.resolve import LoggedPlay, MemoryBracket, Node, State, resolve, seat_plan
from tournament.formats.table_queue import Playable, assign_from_queues

MAIN, CONSOLATION = 1, 2


@dataclass(frozen=True, slots=True)
class Length:
    matches: int
    sittings: int  # times that the tables are filled, if all matches take equally long

    def __add__(self, other: "Length") -> "Length":
        return Length(self.matches + other.matches, self.sittings + other.sittings)


def rehearse(plan: Sequence[PlannedMatch], pairs: int, tables: int, *, consolation: bool = False) -> Length:
    """Simulates a plan on some tables, and returns how long it takes.

    It takes the longer case: a second final is needed, and all who can lose their first match join the consolation.
    """
    hall = _Hall(pairs)
    hall.open(MAIN, plan, range(1, pairs + 1))
    length = Length(0, 0)
    while calls := assign_from_queues(hall.ready.values(), (), range(tables)):
        for match in calls.values():
            hall.play(match)
        length += Length(len(calls), 1)
        if consolation and not hall.yet_to_play and CONSOLATION not in hall.brackets:
            hall.open(CONSOLATION, plan_knockout(len(hall.early_losers)), hall.early_losers)
    return length


class _Hall:
    def __init__(self, pairs: int) -> None:
        self.yet_to_play = set(range(1, pairs + 1))
        self.early_losers: list[int] = []
        self.brackets: dict[int, MemoryBracket] = {}
        self.rounds: dict[int, dict[int, int]] = {}
        self.ready: dict[int, list[Playable]] = {}  # each stage's, in the order in which they are called

    def open(self, stage: int, plan: Sequence[PlannedMatch], entrants: Iterable[int]) -> None:
        seeds = dict(enumerate(entrants, 1))
        self.brackets[stage] = MemoryBracket(seat_plan(plan, seeds).values(), seeds)
        self.rounds[stage] = {match.number: match.round for match in plan}
        self.ready[stage] = []
        self._queue(stage, self.brackets[stage].nodes.values())

    def play(self, match: Playable) -> None:
        # Side A always loses: it is the pair that had a bye, and the unbeaten pair in a grand final.
        if match.entrants[0] in self.yet_to_play:
            self.early_losers.append(match.entrants[0])
        self.yet_to_play.difference_update(match.entrants)
        del self.ready[match.stage][bisect_left(self.ready[match.stage], match)]
        bracket = self.brackets[match.stage]
        bracket.nodes[match.number] = replace(bracket.nodes[match.number], play=LoggedPlay(True, Side.B))
        updates = resolve(bracket, [match.number])
        bracket.nodes.update(updates)
        self._queue(match.stage, updates.values())

    def _queue(self, stage: int, nodes: Iterable[Node]) -> None:
        for node in nodes:
            a, b = node.seats
            if node.state is State.READY and isinstance(a, int) and isinstance(b, int):
                insort(self.ready[stage], Playable(stage, self.rounds[stage][node.number], node.number, (a, b)))
