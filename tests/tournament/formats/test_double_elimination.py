import random
from collections import Counter
from dataclasses import replace

import pytest

from rules_engine.sides import Side
from tournament.formats.double_elimination import plan_double_elimination
from tournament.formats.placings import rank_by_progress
from tournament.formats.plan import Section
from tournament.formats.resolve import LoggedPlay, MemoryBracket, State, resolve, seat_plan


class Event:
    def __init__(self, size, **settings):
        self.plan = plan_double_elimination(size, **settings)
        seeds = {seed: seed for seed in range(1, size + 1)}
        self.bracket = MemoryBracket(seat_plan(self.plan, seeds).values(), seeds, set())

    def report(self, number, winner):
        self.bracket.nodes[number] = replace(self.bracket.nodes[number], play=LoggedPlay(True, winner))
        self.bracket.nodes.update(resolve(self.bracket, [number]))

    def nodes(self, state):
        return [node for node in self.bracket.nodes.values() if node.state is state]

    def play_out(self, pick=lambda node: Side.A if node.seats[0] < node.seats[1] else Side.B):
        while ready := self.nodes(State.READY):
            self.report(ready[0].number, pick(ready[0]))
        return self

    def ranks(self):
        placings = rank_by_progress(self.plan, self.bracket.nodes, list(self.bracket.seeds))
        return [(row.rank, row.entrant) for row in placings]


def test_seven_pairs_play_twelve_matches_and_thirteen_with_a_second_final():
    event = Event(7).play_out()
    grand_final, second_final = (match.number for match in event.plan[-2:])
    assert (len(event.nodes(State.DONE)), event.bracket.nodes[second_final].state) == (12, State.BYE)
    assert event.ranks() == [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (5, 6), (7, 7)]
    event.report(grand_final, Side.B)
    assert [node.seats for node in event.nodes(State.READY)] == [(1, 2)]
    assert event.ranks()[:3] == [(1, 1), (1, 2), (3, 3)]
    event.report(second_final, Side.B)
    assert (len(event.nodes(State.DONE)), event.ranks()[:2]) == (13, [(1, 2), (2, 1)])


def test_without_a_second_final_the_grand_final_decides():
    event = Event(2, second_final=False)
    event.report(1, Side.A)
    event.report(2, Side.B)
    assert (len(event.plan), event.ranks()) == (2, [(1, 2), (2, 1)])


def test_a_grand_final_that_nobody_comes_to_needs_no_second():
    event = Event(2)
    event.report(1, Side.A)
    event.report(2, None)
    assert (event.bracket.nodes[3].state, event.ranks()) == (State.BYE, [(1, 1), (1, 2)])


def test_during_play_the_unbeaten_stand_above_the_beaten_and_those_above_the_out():
    event = Event(8)
    for number in (1, 2, 7):
        event.report(number, Side.A)
    assert event.ranks() == [(1, 1), (1, 4), (3, 2), (3, 3), (3, 6), (3, 7), (7, 8), (8, 5)]


def test_a_withdrawn_pair_gives_walkovers_on_both_sides_and_can_return():
    event = Event(4)
    event.report(2, Side.A)
    before = dict(event.bracket.nodes)
    event.bracket.withdrawn.add(4)
    event.bracket.nodes.update(resolve(event.bracket, [1]))
    walkovers = [(node.seats, node.winner) for node in event.nodes(State.DONE) if node.play is None]
    assert walkovers == [((1, 4), Side.A), ((4, 3), Side.B)]
    event.bracket.withdrawn.clear()
    event.bracket.nodes.update(resolve(event.bracket, [1]))
    assert event.bracket.nodes == before


@pytest.mark.parametrize("size", range(2, 71))
def test_all_but_the_champion_lose_twice(size):
    chance = random.Random(size)
    event = Event(size).play_out(lambda _node: chance.choice(list(Side)))
    losses = Counter(node.seats[node.winner.rival.place] for node in event.nodes(State.DONE))
    champion, *others = (entrant for _, entrant in event.ranks())
    assert losses[champion] < 2
    assert {losses[entrant] for entrant in others} == {2}
    for match in event.plan:
        assert all(event.plan[source.feeder - 1].round < match.round for source in match.sources if source.feeder)


@pytest.mark.parametrize(("size", "rounds"), [(8, 3), (16, 4), (32, 5), (64, 5)])
def test_the_losers_side_opens_without_rematches(size, rounds):
    chance = random.Random(size)
    for _ in range(10):
        event = Event(size).play_out(lambda _node: chance.choice(list(Side)))
        early = [match for match in event.plan if match.round <= rounds]
        assert any(match.section is Section.LOSERS for match in early)
        assert len({frozenset(event.bracket.nodes[match.number].seats) for match in early}) == len(early)
