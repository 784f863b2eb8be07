"""Defines double elimination, in which a pair is out at its second loss."""

from collections.abc import Iterable, Sequence

from rules_engine.vocabulary import gettext_noop
from tournament.formats.base import Bracket, BracketPlan, StageSettings
from tournament.formats.plan import Origin, PlannedMatch, Section, Source
from tournament.formats.seeding import bracket_order


class DoubleElimination(Bracket):
    name = "double_elimination"
    title = gettext_noop("Double elimination")
    settings = ("second_final",)
    has_losers_side = True

    def plan(self, stage: StageSettings, size: int, qualifiers: int) -> BracketPlan:
        return BracketPlan(plan_double_elimination(size, second_final=stage.second_final))

    def is_final(self, match: PlannedMatch, rounds_left: int | None) -> bool:
        return match.section in (Section.GRAND_FINAL, Section.SECOND_FINAL)


def plan_double_elimination(entrants: int, *, second_final: bool = True) -> list[PlannedMatch]:
    """Lays out both sides and the finals, for two or more pairs.

    The unbeaten pair is side A of the grand final. The losers' side plays two rounds to each of the winners', whose
    rounds are therefore 1, 2, 4, 6 and so on.
    """
    depth = (entrants - 1).bit_length()
    plan: list[PlannedMatch] = []
    seeds = [Source(Origin.SEED, seed) if seed <= entrants else Source(Origin.BYE) for seed in bracket_order(2**depth)]
    unbeaten = _add_round(plan, 1, Section.MAIN, _neighbours(seeds))
    beaten = _losers(unbeaten)
    for drop in range(1, depth):
        unbeaten = _add_round(plan, 2 * drop, Section.MAIN, _neighbours(unbeaten))
        beaten = _add_round(plan, 2 * drop, Section.LOSERS, _neighbours(beaten))
        dropped = _crossed(_losers(unbeaten), drop)
        beaten = _add_round(plan, 2 * drop + 1, Section.LOSERS, zip(dropped, beaten, strict=True))
    [winner] = _add_round(plan, 2 * depth, Section.GRAND_FINAL, [(unbeaten[0], beaten[0])])
    if second_final:
        _add_round(plan, 2 * depth + 1, Section.SECOND_FINAL, [(Source(Origin.REMATCH, winner.number), winner)])
    return plan


def _add_round(
    plan: list[PlannedMatch], round_number: int, section: Section, pairings: Iterable[tuple[Source, Source]]
) -> list[Source]:
    """Appends the matches, and returns their winners."""
    matches = [PlannedMatch(number, round_number, pair, section) for number, pair in enumerate(pairings, len(plan) + 1)]
    plan += matches
    return [Source(Origin.WINNER, match.number) for match in matches]


def _neighbours(sources: Sequence[Source]) -> Iterable[tuple[Source, Source]]:
    return zip(sources[::2], sources[1::2], strict=True)


def _losers(winners: Iterable[Source]) -> list[Source]:
    return [Source(Origin.LOSER, winner.number) for winner in winners]


def _crossed(losers: list[Source], drop: int) -> list[Source]:
    """Reorders the losers that drop in a round, so that they land away from the pairs that they have already met."""
    half = len(losers) // 2
    swapped = losers[half:] + losers[:half]
    return (losers, losers[::-1], swapped[::-1], swapped)[drop % 4]
