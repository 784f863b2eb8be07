"""A chica as a race, for winning chances."""

from rules_engine.cuarenta.awards import points_given, zapateria_counts
from rules_engine.cuarenta.table import CLAIMS, PERRO, TANTO, TARGET, carton_points
from rules_engine.options import Rules
from rules_engine.race import Gain, Gains, Race

# Times in 100 hands, by both pairs together: `python -m tests.calibration --counts`.
CLAIMED = {
    **{"caida": 340.8, "limpia": 239.5, "caida-y-limpia": 128.2, "ronda": 30.1, "doble-ronda": 0.5},
    **{"mal-reparto": 0.4, "majority": 14.8, "dada": 4.2},
}
CARTONS = {20: 16.3, 22: 26.9, 24: 19.2, 26: 10.4, 28: 5.0, 30: 1.9, 32: 0.5, 34: 0.1}  # by cards, rounded up to even
TIES_AT_20 = 0.3


def gains(rules: Rules) -> Gains:
    sweeping = {score: _gains_on(rules, score) for score in range(0, TARGET, TANTO)}
    plain = {score: [Gain(gain.weight, gain.points) for gain in each] for score, each in sweeping.items()}
    return lambda score: (sweeping if score[1] < PERRO else plain)[score[0]]  # rule 1c


def _gains_on(rules: Rules, score: int) -> list[Gain]:
    """Against a rival that risks a zapatería."""
    awards = [
        *((times, reason, CLAIMS[reason].worth(rules)) for reason, times in CLAIMED.items()),
        *((times, "carton", carton_points(cards)) for cards, times in CARTONS.items()),
        (TIES_AT_20, "dada", rules.figure("tie_at_20")),
    ]
    return [
        # A chica won outright is no zapatería, except under version 1 of the rules.
        Gain(times, points_given(rules, score, reason, worth), worth is not None or rules.version == 1)
        for times, reason, worth in awards
    ]


RACE = Race(gains, lambda rules, games: zapateria_counts(rules, sum(games)))
