"""Single elimination."""

from tournament.formats.plan import Origin, PlannedMatch, Section, Source
from tournament.formats.seeding import bracket_order

MIN_FOR_THIRD_PLACE = 4


def plan_knockout(entrants: int, *, third_place: bool = False) -> list[PlannedMatch]:
    """A full bracket for two or more pairs. The missing seeds are byes, which so fall to the top seeds."""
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


# As 0.1.0 named it.
FEWEST_FOR_THIRD_PLACE = MIN_FOR_THIRD_PLACE
