"""Works out where a tournament stands: what comes next, who would be in it, and who has won."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from tournament.core.selectors.prepared import first
from tournament.core.selectors.tournaments import stages_of
from tournament.formats.clubs import ClubRow, club_table
from tournament.formats.qualifiers import Qualifier, Tie
from tournament.formats.ranking import Role, StageRanks, final_ranking
from tournament.models import Entrant, Stage, Tournament
from tournament.rosters.names import one_spelling
from tournament.stages.selectors.divisions import divisions_of
from tournament.stages.selectors.early_losers import (
    EarlyLosers,
    first_match_losers,
    left_in_the_groups,
    still_in_bracket,
)
from tournament.stages.selectors.standing_queries import drafted_round, last_final, unfinished_match
from tournament.stages.selectors.standing_rows import Member
from tournament.stages.selectors.standings import CHAIN_ROLES, StageStandings, feeds_a_stage


class Step(StrEnum):
    ENTER_PAIRS = "enter_pairs"
    DRAW = "draw"
    PUBLISH = "publish"
    PLAY = "play"
    SETTLE_TIE = "settle_tie"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class NextStep:
    step: Step
    stage: Stage | None = None


@dataclass(frozen=True, slots=True)
class RankedPair:
    rank: int
    member: Member
    stage: Stage
    is_in_a_division: bool = False

    @property
    def reached(self) -> str:
        return self.member.group_name if self.is_in_a_division else str(self.stage)


class Progress:
    """Reads where a tournament stands. It caches what it reads, so make a new one after any change."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.stages = stages_of(tournament)
        self._standings = {stage.pk: StageStandings(stage, self.stages) for stage in self.stages}
        self._steps: dict[int, NextStep | None] = {}

    def standings(self, stage: Stage) -> StageStandings:
        return self._standings[stage.pk]

    @property
    def published(self) -> list[Stage]:
        return [stage for stage in self.stages if stage.is_published]

    @property
    def consolations(self) -> list[Stage]:
        return [stage for stage in self.stages if stage.role == Stage.Role.CONSOLATION]

    @property
    def chain(self) -> list[Stage]:
        """Returns the stages that lead to the champion. Consolation draws and play-offs run beside them."""
        return [stage for stage in self.stages if stage.role == Stage.Role.MAIN or feeds_a_stage(stage, self.stages)]

    @cached_property
    def next_step(self) -> NextStep:
        for stage in self.chain:
            if step := self.step_in(stage):
                return step
        beside = (self.step_in(stage) for stage in self.consolations if stage.is_published)
        return next(filter(None, beside), NextStep(Step.FINISHED))

    def step_in(self, stage: Stage) -> NextStep | None:
        """Returns what one stage needs, or None once it is closed."""
        if stage.pk not in self._steps:
            self._steps[stage.pk] = self._step_in(stage)
        return self._steps[stage.pk]

    def _step_in(self, stage: Stage) -> NextStep | None:
        if self.tournament.is_historical or self.unopposed(stage) is not None:
            return None
        if not stage.is_drawn:
            too_few = stage == self.chain[0] and entered(self.tournament).count() < 2
            return NextStep(Step.ENTER_PAIRS if too_few else Step.DRAW, stage)
        if drafted_round(stage.pk):
            return NextStep(Step.PUBLISH, stage)
        if self.standings(stage).has_open_matches:
            return NextStep(Step.PLAY, stage)
        if not self.standings(stage).is_complete:
            return NextStep(Step.DRAW, stage)
        if not self.ties(stage):
            return None
        playoffs = (other for other in self.stages if other.settles_id == stage.pk and self._has_open_matches(other))
        return NextStep(Step.PLAY, playoff) if (playoff := next(playoffs, None)) else NextStep(Step.SETTLE_TIE, stage)

    def can_be_drawn(self, stage: Stage) -> bool:
        """Returns whether the whole stage can be drawn: for the first time, or again while it is a draft."""
        if self.tournament.is_historical:
            return False
        if stage.proposed and self.unopposed(stage) is not None:  # those who were unticked may think again
            return not self.has_fed_a_draw(stage)
        return not stage.is_published and (stage.role not in CHAIN_ROLES or self.next_step.stage == stage)

    def ties(self, stage: Stage) -> tuple[Tie, ...]:
        """Returns the dead ties at a finished stage's cut, or for the title."""
        table = self.standings(stage)
        if stage.role not in CHAIN_ROLES or not table.is_complete:
            return ()
        decides_title = not stage.system.is_bracket and table.gives_one_winner
        return table.qualification().ties if table.cut or decides_title else ()

    def feeders(self, stage: Stage) -> list[Stage]:
        """Returns the stages that send pairs to this one.

        They are the main stage before it and the repechajes since. A consolation draw has those that it asks for.
        """
        if stage.consolation_for:
            return list(dict.fromkeys(self._consoled_stages(stage).values()))
        earlier = [each for each in self.chain if each.number < stage.number]
        mains = [place for place, each in enumerate(earlier) if each.role == Stage.Role.MAIN]
        if not mains:
            return []
        return earlier[mains[-1] :] if stage.role in CHAIN_ROLES else [earlier[mains[-1]]]

    def _consoled_stages(self, consolation: Stage) -> dict[str, Stage]:
        """Returns the stage that each kind of a consolation's pairs come from.

        Of several that would do, it is the last before it in the list, or else the first.
        """
        mains = [each for each in self.chain if each.role == Stage.Role.MAIN]
        found = {}
        for kind, has_table in ((Stage.Consoled.GROUPS, True), (Stage.Consoled.FIRST_MATCH, False)):
            if consolation.consolation_for in (kind, Stage.Consoled.BOTH):
                fitting = [each for each in mains if each.system.has_table == has_table] or mains
                found[kind.value] = next(
                    (each for each in fitting[::-1] if each.number < consolation.number), fitting[0]
                )
        return found or {Stage.Consoled.FIRST_MATCH: self.feeders(consolation)[0]}

    def open_feeder(self, stage: Stage) -> NextStep | None:
        """Returns what must happen before it is known who is in this stage."""
        return next(filter(None, map(self.step_in, self.feeders(stage))), None)

    def has_fed_a_draw(self, stage: Stage) -> bool:
        return any(stage in self.feeders(later) and later.is_drawn for later in self.chain)

    def proposal(self, stage: Stage) -> list[Qualifier]:
        """Returns who should be drawn in a stage, in seed order."""
        feeders = self.feeders(stage)
        if not feeders:
            return [Qualifier(pk, 1, 1) for pk in entered(self.tournament).values_list("pk", flat=True)]
        if stage.role == Stage.Role.CONSOLATION:
            return [Qualifier(entrant, 1, 1) for entrant in self.early_losers(stage).out]
        qualifiers: list[Qualifier] = []
        for feeder in feeders:  # a repechaje's come last, and are nobody's group-mates
            groups, places = (max((getattr(each, key) for each in qualifiers), default=0) for key in ("group", "place"))
            seen = {each.entrant for each in qualifiers}  # a correction can qualify a repechaje's winner twice over
            through = [each for each in self._qualifiers(feeder) if each.entrant not in seen]
            qualifiers += [Qualifier(each.entrant, each.group + groups, each.place + places) for each in through]
        return self._left_behind(stage, qualifiers) if stage.role == Stage.Role.REPECHAJE else qualifiers

    def unopposed(self, stage: Stage) -> list[Qualifier] | None:
        """Returns the pairs of a repechaje that has too few to be played. They go through without it."""
        if stage.role != Stage.Role.REPECHAJE or stage.is_drawn or stage not in self.chain:
            return None
        if self.open_feeder(stage):
            return None
        unticked = self.standings(self.feeders(stage)[0]).numbered(list(set(stage.proposed) - set(stage.drawn_from)))
        field = [each for each in self.proposal(stage) if all(each.entrant != left.entrant_id for left in unticked)]
        return field if stage.is_unopposed_with(len(field)) else None

    def early_losers(self, consolation: Stage) -> EarlyLosers:
        others = [each for each in self.consolations if each != consolation]
        taken = {entrant for other in others for entrant in self.standings(other).members}
        out, awaited = [], set()
        for kind, stage in self._consoled_stages(consolation).items():
            table = self.standings(stage)
            gone = {entrant for entrant, member in table.members.items() if member.left_before(consolation)}
            through, undecided = self.fates(table)
            find = left_in_the_groups if kind == Stage.Consoled.GROUPS else first_match_losers
            found = find(table, barred=taken | gone | through, undecided=undecided)
            out += found.out
            awaited |= found.awaited if stage.is_drawn else self._may_reach(stage) - taken
        return EarlyLosers(list(dict.fromkeys(out)), awaited - set(out))

    def _may_reach(self, stage: Stage) -> set[int]:
        """Returns the pairs that are to be drawn in a main stage, or may yet be."""
        before = self.feeders(stage)[:1]
        if before and before[0].is_drawn:
            return set().union(*self.fates(self.standings(before[0])))
        return set(entered(self.tournament).values_list("pk", flat=True))

    @property
    def lacks_a_final(self) -> bool:
        """Returns whether the last stage cannot give one champion.

        Its groups may be side by side, or it may stop at its qualifiers.
        """
        last = self.chain[-1]
        stops_early = last.system.is_bracket and last.is_published and not last.matches.filter(is_final=True).exists()
        return (last.has_several_groups and not divisions_of(last).are_ranked) or stops_early

    @cached_property
    def champion(self) -> Member | None:
        if self.tournament.is_historical:
            return next((place.member for place in self.ranking if place.rank == 1), None)
        stage = self.chain[-1] if self.chain else None
        if not (stage and stage.is_published):
            return None
        if stage.system.is_bracket:
            return self.winner_of_final(stage)
        table = self.standings(stage)
        if not table.is_complete or not table.gives_one_winner or self._has_open_matches(stage):
            return None
        winners = table.qualification().qualifiers
        return table.members[winners[0].entrant] if winners else None

    @property
    def group_winners(self) -> list[Member]:
        """Returns the first of each group, once the last stage has ended in several. Pairs that are level share it."""
        stage = self.chain[-1]
        table = self.standings(stage)
        if stage.group_count == 1 or not table.is_complete:
            return []
        firsts = (table.members[row.entrant] for rows in table.tables.values() for row in rows if row.rank == 1)
        return [member for member in firsts if not member.withdrawn]

    @cached_property
    def ranking(self) -> list[RankedPair]:
        if self.tournament.is_historical:
            return self._recorded_ranking()
        stages = [stage for stage in self.stages if not stage.is_playoff]
        places = final_ranking([self._ranks(stage) for stage in stages])
        reached = ((place, self.standings(stages[place.stage - 1])) for place in places)
        return [
            RankedPair(place.rank, table.members[place.entrant], table.stage, table.has_divisions)
            for place, table in reached
        ]

    @cached_property
    def clubs(self) -> list[ClubRow]:
        tables = [self.standings(stage) for stage in self.chain if stage.is_published]
        clubs = one_spelling({pk: member.club for table in tables for pk, member in table.members.items()})
        if not any(clubs.values()):
            return []
        results = [result for table in tables for result in table.results]
        return club_table(clubs, results, tables[0].tiebreaks, [each for table in tables for each in table.changes])

    @property
    def clubs_have_league_points(self) -> bool:
        return bool(self.chain[0].league_points)

    def _recorded_ranking(self) -> list[RankedPair]:
        placed = self.tournament.entrants.exclude(final_place=None).order_by("final_place", "number")
        return [
            RankedPair(place, Member(pk, number, name, club, seed, 1, False, False), self.stages[0])
            for place, pk, number, name, club, seed in placed.values_list(
                "final_place", "pk", "number", "name", "club", "seed"
            )
            if place
        ]

    def _has_open_matches(self, stage: Stage) -> bool:
        """Returns whether any match has yet to end, a draft's included."""
        return bool(unfinished_match(stage.pk))

    def winner_of_final(self, stage: Stage) -> Member | None:
        winner, a, b = first(last_final(stage.pk)) or ("", None, None)
        entrant = a if winner == "A" else b if winner == "B" else None
        return self.standings(stage).members[entrant] if entrant else None

    def _ranks(self, stage: Stage) -> StageRanks:
        table = self.standings(stage)
        if not stage.is_published:
            return StageRanks({}, Role(stage.role))
        through = table.qualification().qualifiers if table.cut and table.is_complete else ()
        return StageRanks(table.ranks, Role(stage.role), {each.entrant for each in through})

    def _qualifiers(self, stage: Stage) -> Sequence[Qualifier]:
        if stage.is_drawn:
            return self.standings(stage).qualification().qualifiers
        return [Qualifier(each.entrant, 1, place) for place, each in enumerate(self.unopposed(stage) or (), 1)]

    def _left_behind(self, repechaje: Stage, qualifiers: list[Qualifier]) -> list[Qualifier]:
        table = self.standings(self.feeders(repechaje)[0])
        # One that is never drawn has its pairs settled by the draw that they go through to.
        settled_by = repechaje if repechaje.is_drawn else table.next_main
        barred = {pk for pk, member in table.members.items() if member.withdrawn or member.left_before(settled_by)}
        barred.update(each.entrant for each in qualifiers)
        rest = [Qualifier(row.entrant, group, row.rank) for group, rows in table.tables.items() for row in rows]
        return sorted((each for each in rest if each.entrant not in barred), key=lambda each: each.place)

    def fates(self, table: StageStandings) -> tuple[set[int], set[int]]:
        """Returns the pairs that go on from a main stage or have won it, and those that still may."""
        next_main = table.next_main
        if next_main and not self.open_feeder(next_main):
            return {each.entrant for each in self.proposal(next_main)} | set(self.standings(next_main).members), set()
        if not self.step_in(table.stage) and not next_main:
            return {self.champion.entrant_id} if self.champion else set(), set()
        if table.stage.system.is_bracket and not (next_main and len(self.feeders(next_main)) > 1):
            return set(), still_in_bracket(table)
        return set(), set(table.members)


IS_ENTERED = Q(status=Entrant.Status.ENTERED, withdrawn=False)


def entered(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(IS_ENTERED)
