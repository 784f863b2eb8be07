"""A stage's tables, with who is above the cut."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules_engine.sides import Side
from tournament.formats.placings import rank_by_progress
from tournament.formats.plan import Origin, PlannedMatch, Section, Source
from tournament.formats.qualifiers import Qualification, qualify
from tournament.formats.resolve import Gap, Node, State
from tournament.formats.standings import Reason, Row, decided_order, standings
from tournament.formats.tiebreaks import Record, Result, Tiebreak, default_tiebreaks, tally, walkover
from tournament.models import Stage
from tournament.selectors.matches import UNFINISHED, MatchCard, SeatCard, match_cards

CHAIN_ROLES = (Stage.Role.MAIN, Stage.Role.REPECHAJE)  # those on the way to the title
MOST_QUALIFIERS_BY_DEFAULT = 8


class Member(NamedTuple):
    entrant_id: int
    number: int
    name: str
    club: str
    seed: int
    group: int
    withdrawn: bool  # from this stage
    has_left: bool  # the tournament


@dataclass(frozen=True, slots=True)
class StandingRow:
    rank: int
    member: Member
    record: Record
    reason: Reason | None
    last_match: MatchCard | None  # in an elimination stage: how far it got


class StageStandings:
    """Everything is worked out from the stage's matches when first asked for, in a fixed number of queries."""

    def __init__(self, stage: Stage, stages: Sequence[Stage] = ()) -> None:
        self.stage = stage
        self.stages = stages  # the whole tournament's, for play-offs and for what this one feeds

    @cached_property
    def members(self) -> dict[int, Member]:
        fields = ("entrant_id", "entrant__number", "entrant__name", "entrant__club", "number", "group__number")
        rows = self.stage.seeds.values_list(*fields, "withdrawn", "entrant__withdrawn")
        return {row[0]: Member(*row) for row in rows}

    @cached_property
    def cards(self) -> list[MatchCard]:
        """Byes too. A published stage leaves out the Swiss round that is still a draft."""
        matches = self.stage.matches.filter(is_draft=not self.stage.is_published)
        return match_cards(matches.order_by("number"), [self.stage])

    @cached_property
    def tiebreaks(self) -> tuple[Tiebreak, ...]:
        swiss, play_all = self.stage.format == Stage.Format.SWISS, self.stage.rules().is_on("play_all")
        return tuple(map(Tiebreak, self.stage.tiebreaks)) or default_tiebreaks(swiss=swiss, play_all=play_all)

    @cached_property
    def results(self) -> list[Result]:
        results = [result for card in self.cards if (result := _result(card))]
        if self.stage.format == Stage.Format.SWISS:
            games = self.stage.rules().games_for_walkover
            results += [walkover(entrant, None, games) for entrant in self.byes]
        return results

    @property
    def byes(self) -> list[int]:
        return [card.a.entrant_id for card in self.cards if card.state == State.BYE and card.a.entrant_id]

    @cached_property
    def decisions(self) -> list[list[int]]:
        """Orders that settle dead ties: from play-offs, then from lots and rulings."""
        playoffs = (StageStandings(stage) for stage in self.stages if stage.settles_id == self.stage.pk)
        orders = [order for playoff in playoffs if (order := playoff.strict_order)]
        by_number = {member.number: entrant for entrant, member in self.members.items()}
        for decision in self.stage.tie_decisions:
            orders.append([by_number[number] for number in decision["order"] if number in by_number])
        return orders

    @cached_property
    def tables(self) -> dict[int, list[Row]]:
        if self.stage.is_elimination:
            return {1: self._by_progress()}
        groups: dict[int, list[int]] = defaultdict(list)
        for entrant, member in self.members.items():
            groups[member.group].append(entrant)
        results: dict[int, list[Result]] = defaultdict(list)
        for result in self.results:
            results[self.members[result.a].group].append(result)
        return {
            group: standings(entrants, results[group], self.tiebreaks, self.decisions)
            for group, entrants in sorted(groups.items())
        }

    @cached_property
    def rows(self) -> dict[int, list[StandingRow]]:
        """By group, for showing."""
        last: dict[int | None, MatchCard] = {}
        if self.stage.is_elimination:
            played = (card for card in self.cards if card.state != State.BYE)
            last = {seat.entrant_id: card for card in played for seat in card.seats}
        return {
            group: [
                StandingRow(row.rank, self.members[row.entrant], row.record, row.reason, last.get(row.entrant))
                for row in rows
            ]
            for group, rows in self.tables.items()
        }

    @property
    def rounds_played(self) -> int:
        return max((card.round for card in self.cards), default=0)

    @cached_property
    def is_complete(self) -> bool:
        if not self.stage.is_published or any(card.state in UNFINISHED for card in self.cards):
            return False
        return self.stage.format != Stage.Format.SWISS or self.rounds_played >= (self.stage.swiss_rounds or 0)

    @property
    def strict_order(self) -> list[int] | None:
        """The final order of a single table, unless pairs share a rank."""
        rows = self.tables[1] if self.is_complete else []
        return [row.entrant for row in rows] if rows and len({row.rank for row in rows}) == len(rows) else None

    @property
    def cut(self) -> int | None:
        """How many go on from each group, if a later stage takes them."""
        stage = self.stage
        if not feeds_a_stage(stage, self.stages):
            return None
        if stage.advance or stage.group_count > 1:
            return stage.advance or 2
        return min(MOST_QUALIFIERS_BY_DEFAULT, max(2, 1 << (len(self.members).bit_length() - 2)))

    def qualification(self, despite_leaving: Sequence[int] = ()) -> Qualification:
        """Who goes on; with no later stage, who is first. `despite_leaving` holds pairs' numbers."""
        return qualify(
            self.tables,
            self.cut or 1,
            best_runners_up=self.stage.best_runners_up if self.cut else 0,
            tiebreaks=self.tiebreaks,
            decisions=self.decisions,
            withdrawn={
                entrant
                for entrant, member in self.members.items()
                if member.withdrawn or (self.cut and member.has_left and member.number not in despite_leaving)
            },
        )

    def _by_progress(self) -> list[Row]:
        sources = (Source(Origin.BYE), Source(Origin.BYE))  # ranking reads seats, not where they came from
        plan = [PlannedMatch(card.number, card.round, sources, Section(card.section)) for card in self.cards]
        nodes = {
            card.number: Node(
                card.number, sources, None, (_seat(card.a), _seat(card.b)), State(card.state), card.winner
            )
            for card in self.cards
        }
        records = tally(self.results)
        placings = rank_by_progress(plan, nodes, list(self.members))
        return _with_decisions([Row(each.rank, each.entrant, records[each.entrant], None) for each in placings], self)


def feeds_a_stage(stage: Stage, stages: Sequence[Stage]) -> bool:
    if stage.role not in CHAIN_ROLES:
        return False
    return any(later.number > stage.number and later.role == Stage.Role.MAIN for later in stages)


def _with_decisions(rows: list[Row], table: StageStandings) -> list[Row]:
    levels: dict[int, dict[int, Row]] = defaultdict(dict)
    for row in rows:
        levels[row.rank][row.entrant] = row
    ranked: list[Row] = []
    for rank, level in levels.items():
        order = decided_order(level, table.decisions)
        ranked += (
            [replace(level[each], rank=place) for place, each in enumerate(order, rank)] if order else level.values()
        )
    return ranked


def _seat(seat: SeatCard) -> int | Gap:
    return seat.entrant_id or Gap(seat.gap)


def _result(card: MatchCard) -> Result | None:
    if card.state != State.DONE:
        return None
    a, b = card.a.entrant_id, card.b.entrant_id
    winner = None if card.winner is None else a if card.winner is Side.A else b
    if a and b:
        return Result(a, b, winner, card.games, card.points)
    return walkover(winner, None, max(card.games)) if winner else None
