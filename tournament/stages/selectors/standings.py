"""Works out a stage's tables, and who is above the cut."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from django.utils.functional import cached_property

from tournament.formats.placings import Placing
from tournament.formats.plan import Origin, PlannedMatch, Section, Source
from tournament.formats.qualifiers import Qualification, qualify
from tournament.formats.resolve import Gap, LoggedPlay, Node, State
from tournament.formats.standings import Decisions, TableRow, compare_records, standings, with_decisions
from tournament.formats.table_terms import with_terms
from tournament.formats.tiebreaks import (
    PLAY_ALL_TIEBREAKS,
    Change,
    Record,
    Result,
    Tiebreak,
    tally,
    walkover,
    without_head_to_head,
)
from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import MatchSummary, SeatSummary
from tournament.models import Adjustment, Stage
from tournament.rosters.divisions import beside_the_one_before
from tournament.rosters.groups import in_order
from tournament.stages.selectors.divisions import are_divisions
from tournament.stages.selectors.standing_queries import (
    ANNULLED,
    BYE_GIVEN,
    last_round,
    member_rows,
    open_match,
    outcome_rows,
    result_of,
    walkover_games_in,
)
from tournament.stages.selectors.standing_rows import COLUMNS, Member, StandingRow

CHAIN_ROLES = (Stage.Role.MAIN, Stage.Role.REPECHAJE)  # those on the way to the title
MAX_QUALIFIERS_BY_DEFAULT = 8
_NO_SOURCES = (Source(Origin.BYE), Source(Origin.BYE))  # ranking reads seats, not where they came from


class StageStandings:
    """Works out a stage's standings from its matches, each part when first asked for, in a fixed number of queries."""

    def __init__(self, stage: Stage, stages: Sequence[Stage] = ()) -> None:
        self.stage = stage
        self.stages = stages  # the whole tournament's, for play-offs and for what this one feeds

    @cached_property
    def members(self) -> dict[int, Member]:
        return {
            entrant: Member(entrant, number, name, club, seed, group, out > 0, left == 1, out == ANNULLED, given)
            for entrant, number, name, club, seed, group, out, left, given, _is_adjusted in self._seeds
        }

    @cached_property
    def _seeds(self) -> list[tuple[Any, ...]]:
        return member_rows(self.stage.pk)

    @cached_property
    def _given_names(self) -> dict[str, int]:
        """Returns each named group's number, in the order of those."""
        named = {member.group: member.group_given for member in self.members.values() if member.group_given}
        return {name: number for number, name in sorted(named.items())}

    @cached_property
    def has_divisions(self) -> bool:
        return are_divisions(self.stage, self._given_names)

    def _in_order(self, groups: Collection[int]) -> list[int]:
        """Lists divisions from the top. Their order can change after the draw, and their numbers cannot."""
        if self.has_divisions and len(self._given_names) == len(groups):
            return [self._given_names[name] for name in in_order(self._given_names, self.stage.group_order)]
        return sorted(groups)

    @cached_property
    def ranks(self) -> dict[int, int]:
        """Returns each pair's rank in the stage: within its group, after all the pairs of any higher division."""
        ranks: dict[int, int] = {}
        names = in_order(self._given_names, self.stage.group_order)
        beside, above = {self._given_names[name] for name in beside_the_one_before(names)}, 0
        for group, rows in self.tables.items():
            if self.has_divisions and group not in beside:
                above = len(ranks)
            ranks |= {row.entrant: above + row.rank for row in rows}
        return ranks

    @property
    def gives_one_winner(self) -> bool:
        return self.stage.group_count == 1 or self.has_divisions

    @cached_property
    def withdrawn(self) -> set[int]:
        return {entrant for entrant, member in self.members.items() if member.withdrawn}

    @cached_property
    def annulled(self) -> set[int]:
        return {entrant for entrant, member in self.members.items() if member.is_annulled}

    @cached_property
    def adjustments(self) -> list[Adjustment]:
        """Returns the adjustments that count.

        A draw that is taken back keeps its own, for the pairs that are drawn again.
        """
        if not self.stage.system.has_table or not (self._seeds and self._seeds[0][-1]):
            return []
        counted = self.members.keys() - self.annulled
        return [each for each in self.stage.adjustments.all() if each.entrant_id in counted]

    @property
    def changes(self) -> list[Change]:
        return [Change(each.entrant_id, **{each.figure: each.amount}) for each in self.adjustments]

    @cached_property
    def summaries(self) -> list[MatchSummary]:
        """Returns the stage's matches and byes. A published stage leaves out a next round that is still a draft."""
        matches = self.stage.matches.filter(is_draft=not self.stage.is_published)
        return match_summaries(matches.order_by("number"), [self.stage])

    @cached_property
    def outcomes(self) -> list[tuple[Any, ...]]:
        """Returns the ended matches and the byes as bare rows, in a tenth of the time that `summaries` takes."""
        return outcome_rows(self.stage.pk, not self.stage.is_published)

    @cached_property
    def tiebreaks(self) -> tuple[Tiebreak, ...]:
        usual = PLAY_ALL_TIEBREAKS if self.stage.rules().is_on("play_all") else self.stage.system.tiebreaks
        chosen = [Tiebreak(each) for each in self.stage.tiebreaks]
        if self.stage.league_points:
            return tuple(chosen) if Tiebreak.LEAGUE_POINTS in chosen else (Tiebreak.LEAGUE_POINTS, *(chosen or usual))
        return tuple(each for each in chosen if each is not Tiebreak.LEAGUE_POINTS) or usual

    @property
    def leading_column(self) -> str:
        """Returns the column that the tables are ordered by, before any tiebreak."""
        return COLUMNS.get(self.tiebreaks[0], "") if self.stage.system.has_table else ""

    @cached_property
    def results(self) -> list[Result]:
        """Returns the results that count in the table."""
        stage, games = self.stage, walkover_games_in(self.stage)
        results = [result for outcome in self.outcomes if (result := result_of(outcome, games))]
        if stage.system.bye_is_a_win:
            results += [walkover(entrant, None, games(None)) for entrant in self.byes]
        if stage.league_points or stage.walkover_score:
            results = [with_terms(result, stage.league_points, stage.walkover_score) for result in results]
        if annulled := self.annulled:
            return [result for result in results if result.a not in annulled and result.b not in annulled]
        return results

    @property
    def byes(self) -> list[int]:
        return [outcome[2] for outcome in self.outcomes if outcome[0] == BYE_GIVEN and outcome[2]]

    @cached_property
    def decisions(self) -> Decisions:
        """Returns the orders that settle dead ties: from play-offs, then from lots and rulings."""
        playoffs = (StageStandings(stage) for stage in self.stages if stage.settles_id == self.stage.pk)
        ranks = [{row.entrant: row.rank for row in playoff.tables[1]} for playoff in playoffs if playoff.is_complete]
        rulings = (self.numbered(decision["order"]) for decision in self.stage.tie_decisions)
        return [*ranks, *([member.entrant_id for member in members] for members in rulings)]

    def numbered(self, numbers: Sequence[int]) -> list[Member]:
        """Returns the members that have these numbers. A pair that is not in the stage is left out."""
        by_number = {member.number: member for member in self.members.values()}
        return [by_number[number] for number in numbers if number in by_number]

    @cached_property
    def tables(self) -> dict[int, list[TableRow]]:
        return self._tables(self.decisions)

    def are_any_level(self, entrants: Sequence[int]) -> bool:
        """Returns whether the results alone leave two of these level, so that a decision among them has a use."""
        rows = [(group, row) for group, rows in self._tables(()).items() for row in rows if row.entrant in entrants]
        if len({group for group, _row in rows}) > 1:
            records, tiebreaks = {row.entrant: row.record for _group, row in rows}, without_head_to_head(self.tiebreaks)
            ranks = [row.rank for row in compare_records(records, tiebreaks, per_match=self.qualification().per_match)]
        else:
            ranks = [row.rank for _group, row in rows]
        return len(set(ranks)) < len(ranks)

    def _tables(self, decisions: Decisions) -> dict[int, list[TableRow]]:
        if not self.stage.system.has_table:
            records = tally(self.results)
            rows = (TableRow(each.rank, each.entrant, records[each.entrant], None) for each in self.placings)
            return {1: with_decisions(rows, decisions)}
        groups: dict[int, list[int]] = defaultdict(list)
        for entrant, member in self.members.items():
            groups[member.group].append(entrant)
        results = self._results_by_group() if len(groups) > 1 else dict.fromkeys(groups, self.results)
        tables, withdrawn, annulled, changes = {}, self.withdrawn, self.annulled, self.changes
        for group in self._in_order(groups):
            entrants = groups[group]
            out = [entrant for entrant in entrants if entrant in annulled] if annulled else []
            counted = [entrant for entrant in entrants if entrant not in annulled] if out else entrants
            table = standings(counted, results[group], self.tiebreaks, decisions, withdrawn, changes)
            tables[group] = table + [TableRow(len(table) + 1, each, Record(), None) for each in out]
        return tables

    def _results_by_group(self) -> dict[int, list[Result]]:
        results: dict[int, list[Result]] = defaultdict(list)
        for result in self.results:
            results[self.members[result.a].group].append(result)
        return results

    @cached_property
    def rows(self) -> dict[int, list[StandingRow]]:
        """Returns each group's rows, as pages show them."""
        last: dict[int | None, MatchSummary] = {}
        if not self.stage.system.has_table:
            played = (summary for summary in self.summaries if not summary.is_bye)
            last = {seat.entrant_id: summary for summary in played for seat in summary.seats}
        return {group: [self.shown(row, last.get(row.entrant)) for row in rows] for group, rows in self.tables.items()}

    def shown(self, row: TableRow, last_match: MatchSummary | None = None) -> StandingRow:
        adjustments = self._adjustments_by_pair.get(row.entrant, ())
        left = self._lives_left.get(row.entrant) if last_match else None
        is_playing = last_match is not None and (not last_match.is_done or row.entrant in self._lives_left)
        member = self.members[row.entrant]
        game = self.stage.tournament.game
        return StandingRow(game, row.rank, member, row.record, row.reason, last_match, adjustments, is_playing, left)

    @cached_property
    def _lives_left(self) -> dict[int, int | None]:
        """Returns the pairs that will be paired again in a stage with no table, and any lives that they have."""
        if not self.stage.system.pairs_by_round or self.is_complete:
            return {}
        return {each.entrant: each.lives_left for each in self.placings if each.still_in}

    @cached_property
    def _adjustments_by_pair(self) -> dict[int, list[Adjustment]]:
        found: dict[int, list[Adjustment]] = {}
        for each in self.adjustments:
            found.setdefault(each.entrant_id, []).append(each)
        return found

    @cached_property
    def has_points(self) -> bool:
        """Returns whether any result has points. One that was reported in games has none."""
        return any(result.points != (0, 0) for result in self.results)

    @property
    def has_withdrawals(self) -> bool:
        """Returns whether a pair has withdrawn and keeps its results."""
        return any(member.withdrawn and not member.is_annulled for member in self.members.values())

    @property
    def round_count(self) -> int | None:
        return self.stage.system.round_count(self.stage, len(self.members))

    @cached_property
    def rounds_played(self) -> int:
        return next((number for (number,) in last_round(self.stage.pk, not self.stage.is_published)), 0)

    @cached_property
    def has_open_matches(self) -> bool:
        """Returns whether any published match has yet to end."""
        return bool(open_match(self.stage.pk))

    @cached_property
    def is_complete(self) -> bool:
        if not self.stage.is_published or self.has_open_matches:
            return False
        return self.stage.system.is_over(self.stage, self)

    @property
    def next_main(self) -> Stage | None:
        return next_main_stage(self.stage, self.stages)

    @property
    def cut(self) -> int | None:
        """Returns how many go on from each group, if a later stage takes them."""
        stage = self.stage
        if not feeds_a_stage(stage, self.stages):
            return None
        if stage.advance or stage.group_count > 1:
            return stage.advance or 2
        return min(MAX_QUALIFIERS_BY_DEFAULT, max(2, 1 << (len(self.members).bit_length() - 2)))

    def qualification(self) -> Qualification:
        """Returns who goes on or, with no later stage, who is first."""
        return self._qualification

    @cached_property
    def _qualification(self) -> Qualification:
        cut, next_main = self.cut, self.next_main
        is_for_top_division = not cut and self.has_divisions
        return qualify(
            dict(list(self.tables.items())[:1]) if is_for_top_division else self.tables,
            cut or 1,
            best_runners_up=self.stage.best_runners_up if cut else 0,
            tiebreaks=self.tiebreaks,
            decisions=self.decisions,
            withdrawn={
                pk for pk, each in self.members.items() if each.withdrawn or (cut and each.left_before(next_main))
            },
            annulled=self.annulled,
        )

    @cached_property
    def placings(self) -> list[Placing]:
        """Ranks the pairs of a stage that has no table."""
        plan = [
            PlannedMatch(summary.number, summary.round, _NO_SOURCES, Section(summary.section))
            for summary in self.summaries
        ]
        nodes = {summary.number: _node(summary) for summary in self.summaries}
        return self.stage.system.placings(self.stage, plan, nodes, list(self.members), self.withdrawn)


def next_main_stage(stage: Stage, stages: Sequence[Stage]) -> Stage | None:
    return next((later for later in stages if later.number > stage.number and later.role == Stage.Role.MAIN), None)


def feeds_a_stage(stage: Stage, stages: Sequence[Stage]) -> bool:
    return stage.role in CHAIN_ROLES and next_main_stage(stage, stages) is not None


def _node(summary: MatchSummary) -> Node:
    play = LoggedPlay(True, summary.winner) if summary.has_play and summary.is_done else None
    seats, is_winners_side = (_seat(summary.a), _seat(summary.b)), summary.stage.is_winners_side(summary.section)
    return Node(
        summary.number, _NO_SOURCES, play, seats, State(summary.state), summary.winner, is_winners_side=is_winners_side
    )


def _seat(seat: SeatSummary) -> int | Gap:
    return seat.entrant_id or Gap(seat.gap)
