"""Defines the knockout, in which a pair is out at its first loss."""

from rules_engine.vocabulary import Translator, gettext_noop
from tournament.formats.base import Bracket, BracketPlan, Misfit, StageSettings
from tournament.formats.plan import Origin, PlannedMatch, Section, Source
from tournament.formats.seeding import bracket_order

MIN_FOR_THIRD_PLACE = 4


class Knockout(Bracket):
    name = "knockout"
    title = gettext_noop("Knockout")
    settings = ("third_place",)
    stops_at_qualifiers = True

    def misfit(self, stage: StageSettings, size: int, translator: Translator) -> Misfit | None:
        if (stage.advance or 0) < size:
            return None
        message = translator.gettext("Fewer than its %(pairs)s pairs must go on from a knockout.")
        return Misfit("too_many_qualifiers", message % {"pairs": size})

    def plan(self, stage: StageSettings, size: int, qualifiers: int) -> BracketPlan:
        matches = plan_knockout(size, third_place=stage.third_place)
        if qualifiers == 1 or stage.third_place:
            return BracketPlan(matches)
        # Once its qualifiers are known, there is nothing left to play for.
        last_round = matches[-1].round - (qualifiers.bit_length() - 1)
        return BracketPlan([match for match in matches if match.round <= last_round], ends_in_a_final=False)


def plan_knockout(entrants: int, *, third_place: bool = False) -> list[PlannedMatch]:
    """Lays out a full bracket for two or more pairs. The missing seeds are byes, which so fall to the top seeds."""
    rounds = (entrants - 1).bit_length()
    sources = [
        Source(Origin.SEED, seed) if seed <= entrants else Source(Origin.BYE) for seed in bracket_order(2**rounds)
    ]
    plan: list[PlannedMatch] = []
    for round_number in range(1, rounds + 1):
        pairs = zip(sources[::2], sources[1::2], strict=True)
        matches = [PlannedMatch(number, round_number, pair) for number, pair in enumerate(pairs, len(plan) + 1)]
        plan += matches
        sources = [Source(Origin.WINNER, match.number) for match in matches]
    if third_place and entrants >= MIN_FOR_THIRD_PLACE:
        losers = (Source(Origin.LOSER, plan[-3].number), Source(Origin.LOSER, plan[-2].number))
        plan.append(PlannedMatch(len(plan) + 1, rounds, losers, Section.THIRD_PLACE))
    return plan
