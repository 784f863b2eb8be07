"""Every format played on a few tables, with random results, no-shows, withdrawals and corrections."""

import random
from dataclasses import replace

import pytest

from rules_engine.sides import Side
from tournament.formats.double_elimination import plan_double_elimination
from tournament.formats.draw import draw_bracket, draw_groups, draw_qualifiers
from tournament.formats.groups import plan_groups
from tournament.formats.knockout import plan_knockout
from tournament.formats.pairing import Field, NoPairingError, Obstacle, plan_round
from tournament.formats.placings import rank_by_progress
from tournament.formats.qualifiers import qualify
from tournament.formats.ranking import Role, StageRanks, final_ranking
from tournament.formats.resolve import LoggedPlay, MemoryBracket, Node, State, resolve, seat_plan
from tournament.formats.standings import draw_lots, standings
from tournament.formats.swiss import most_rounds, pair_round
from tournament.formats.table_queue import Playable, assign_tables
from tournament.formats.tiebreaks import Result, tally, walkover

SIZES = range(2, 71)


class Stage:
    def __init__(self, plan, order, chance, mishaps=0):
        self.plan, self.order, self.chance, self.mishaps = [], list(order), chance, mishaps
        self.seeds, self.withdrawn, self.nodes, self.tables = dict(enumerate(order, 1)), set(), {}, {}
        self.extend(plan)

    def extend(self, plan):
        self.plan += plan
        nodes = self.nodes | seat_plan(plan, self.seeds, self.withdrawn)
        self.bracket = MemoryBracket(nodes.values(), self.seeds, self.withdrawn)
        self.nodes = self.bracket.nodes

    def report(self, number, play):
        self.nodes[number] = replace(self.nodes[number], play=play)
        return self.settle([number])

    def settle(self, changed):
        updates = resolve(self.bracket, changed)
        self.nodes.update(updates)
        self.tables = {table: match for table, match in self.tables.items() if match in self.playable([match.number])}
        return updates

    def playable(self, numbers):
        nodes = (self.nodes[number] for number in numbers)
        ready = (node for node in nodes if node.state is State.READY)
        return [Playable(1, self.plan[node.number - 1].round, node.number, node.seats) for node in ready]

    def busy(self):
        return [entrant for match in self.tables.values() for entrant in match.entrants]

    def play_out(self, tables=5):
        while playable := self.playable(self.nodes):
            free = [table for table in range(tables) if table not in self.tables]
            self.tables |= assign_tables(playable, self.busy(), free)
            busy = set(self.busy())
            assert len(busy) == 2 * len(self.tables)
            assert len(self.tables) == tables or not any(busy.isdisjoint(match.entrants) for match in playable)
            self.report(
                self.chance.choice(list(self.tables.values())).number, LoggedPlay(True, self.chance.choice([*Side]))
            )
            if self.mishaps and self.chance.random() < 0.2:
                self.mishaps -= 1
                self.chance.choice([self.correct, self.correct, self.withdraw_or_return])()
                assert resolve(self.bracket, self.nodes) == {}
        assert {node.state for node in self.nodes.values()} <= {State.DONE, State.BYE}
        assert self.replayed() == self.nodes
        return self

    def correct(self):
        if played := [node.number for node in self.nodes.values() if node.play]:
            plays = [None, LoggedPlay(True, None), LoggedPlay(True, Side.A), LoggedPlay(True, Side.B)]
            self.report(self.chance.choice(played), self.chance.choice(plays))

    def withdraw_or_return(self):
        entrant = self.chance.choice([self.chance.choice(self.order), *sorted(self.withdrawn)])
        self.withdrawn ^= {entrant}
        self.settle([node.number for node in self.nodes.values() if entrant in node.seats])

    def replayed(self):
        """Replays the stage from a blank draw, given only the plays that stand."""
        fresh = MemoryBracket((Node(match.number, match.sources) for match in self.plan), self.seeds, self.withdrawn)
        for number, node in self.nodes.items():
            fresh.nodes.update(resolve(fresh, [number]))
            fresh.nodes[number] = replace(fresh.nodes[number], play=node.play)
            fresh.nodes.update(resolve(fresh, [number]))
        return fresh.nodes

    def results(self, group=1):
        nodes = [self.nodes[match.number] for match in self.plan if match.group == group]
        byes = [walkover(node.seats[0], None, 2) for node in nodes if node.state is State.BYE]
        done = [node for node in nodes if node.state is State.DONE]
        return byes + [Result(*node.seats, node.winner and node.seats[node.winner.place]) for node in done]

    def ranks(self):
        return {row.entrant: row.rank for row in rank_by_progress(self.plan, self.nodes, self.order)}

    def tables_by_group(self, decisions):
        results = {group: self.results(group) for group in sorted({match.group for match in self.plan})}
        members = {group: sorted(tally(played)) for group, played in results.items()}
        return {group: standings(members[group], results[group], decisions=decisions) for group in results}

    def qualifiers(self, advance, **settings):
        lots = []
        while True:
            outcome = qualify(self.tables_by_group(lots), advance, decisions=lots, withdrawn=self.withdrawn, **settings)
            if not outcome.ties:
                return outcome.qualifiers
            assert len(lots) < len(self.order)
            lots += [draw_lots(tie.entrants, 1) for tie in outcome.ties]


def entered(size):
    chance = random.Random(size)
    entrants = list(range(101, 101 + size))
    return chance, entrants, {entrant: chance.choice(["", "a", "b", "c"]) for entrant in entrants}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("planner", "option"), [(plan_knockout, "third_place"), (plan_double_elimination, "second_final")]
)
def test_an_elimination_ends(size, planner, option):
    chance, entrants, clubs = entered(size)
    order = draw_bracket(entrants, clubs, seeded=size // 4, random_seed=size).order
    stage = Stage(planner(size, **{option: size % 3 > 0}), order, chance, mishaps=8).play_out()
    assert sorted(stage.ranks()) == entrants


@pytest.mark.parametrize("size", SIZES)
def test_groups_end_and_send_their_qualifiers(size):
    chance, entrants, clubs = entered(size)
    groups = 1 if size < 10 else size // 4
    order = draw_groups(entrants, clubs, groups, seeded=groups, random_seed=size).order
    stage = Stage(plan_groups(size, groups, legs=2 if size % 7 == 0 else 1), order, chance, mishaps=8).play_out()
    qualifiers = stage.qualifiers(2, best_runners_up=groups // 2)
    drawn = draw_qualifiers(qualifiers, clubs).order
    assert sorted(drawn) == sorted({each.entrant for each in qualifiers} - stage.withdrawn)


@pytest.mark.parametrize("size", SIZES)
def test_a_swiss_stage_ends(size):
    chance, entrants, _ = entered(size)
    stage = Stage([], entrants, chance, mishaps=8)
    seed_of = {entrant: seed for seed, entrant in stage.seeds.items()}
    rounds, obstacle = min(4, most_rounds(size)), None
    for number in range(1, rounds + 1):
        results = stage.results()
        wins = {entrant: record.wins for entrant, record in tally(results).items()}
        met, byes = [(each.a, each.b) for each in results if each.b], [each.a for each in results if not each.b]
        try:
            pairing = pair_round(Field(entrants, wins, met, byes, stage.withdrawn), rounds_after=rounds - number)
        except NoPairingError as error:
            obstacle = error.code
            break
        assert stage.withdrawn.isdisjoint([pairing.bye, *(entrant for match in pairing.matches for entrant in match)])
        stage.extend(plan_round(pairing, seed_of, number, len(stage.plan) + 1))
        stage.play_out()
    assert obstacle is None or (size < 7 and obstacle in (Obstacle.TOO_FEW, Obstacle.EXHAUSTED))
    assert len({frozenset(node.seats) for node in stage.nodes.values()}) == len(stage.nodes)


def test_nine_series_and_a_repechaje_make_a_last_twelve():
    chance, entrants, clubs = entered(36)
    series = Stage(plan_groups(36, 9), entrants, chance).play_out()
    placed = series.qualifiers(2)
    winners, seconds = [each.entrant for each in placed[:9]], [each.entrant for each in placed[9:]]
    repechaje = Stage(plan_groups(9, 3), seconds, chance).play_out()
    rescued = [each.entrant for each in repechaje.qualifiers(1)]
    finals = Stage(plan_knockout(12), draw_bracket(winners + rescued, clubs).order, chance).play_out()
    ranks = [
        {row.entrant: row.rank for rows in stage.tables_by_group([]).values() for row in rows}
        for stage in (series, repechaje)
    ]
    places = final_ranking([StageRanks(ranks[0]), StageRanks(ranks[1], Role.REPECHAJE), StageRanks(finals.ranks())])
    assert [place.stage for place in places] == [3] * 12 + [2] * 6 + [1] * 18
    assert [place.rank for place in places[:13]] == [1, 2, 3, 3, 5, 5, 5, 5, 9, 9, 9, 9, 13]


def knockout_of(size, *winners, **settings):
    stage = Stage(plan_knockout(size, **settings), range(1, size + 1), random.Random(0))
    for number, winner in enumerate(winners, 1):
        stage.report(number, LoggedPlay(True, winner))
    return stage


@pytest.mark.parametrize("order", [(3, 4), (4, 3)])
def test_the_final_and_third_place_are_entered_and_corrected_in_either_order(order):
    stage = knockout_of(4, Side.A, Side.A, third_place=True)
    for winner, expected in ((Side.A, [1, 2, 4, 3]), (Side.B, [2, 1, 3, 4])):
        for number in order:
            stage.report(number, LoggedPlay(True, winner))
        assert list(stage.ranks()) == expected


def test_a_correction_with_the_same_winner_moves_nothing():
    assert knockout_of(4, Side.A, Side.A, Side.A).report(1, LoggedPlay(True, Side.A)) == {}


def test_a_new_winner_voids_only_the_matches_that_followed_from_the_old_one():
    stage = knockout_of(8, *[Side.A] * 7)
    stage.report(1, LoggedPlay(True, Side.B))
    assert [node.number for node in stage.nodes.values() if node.play is None] == [5, 7]


def test_swapping_two_pairs_that_have_not_played_keeps_every_result():
    stage = knockout_of(8, Side.A, Side.A)
    stage.seeds.update({6: 7, 7: 6})
    assert {number: node.seats for number, node in stage.settle(stage.nodes).items()} == {3: (2, 6), 4: (3, 7)}


def test_a_late_pair_takes_the_place_of_a_bye():
    stage = knockout_of(6)
    stage.report(2, LoggedPlay(True, Side.A))
    stage.seeds[7] = 7
    for match in plan_knockout(7):
        stage.nodes[match.number] = replace(stage.nodes[match.number], sources=match.sources)
    stage.settle(stage.nodes)
    assert [match.entrants for match in stage.playable(stage.nodes)] == [(2, 7), (3, 6), (1, 4)]
