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
TIES_AT_20 = 0.3
# By a pile's cards, rounded up to even: its times, and how many more captures than the rival's its pair made.
CARTONS = {20: (16.3, 1), 22: (26.9, 1), 24: (19.2, 2), 26: (10.4, 3), 28: (5.0, 4), 30: (1.9, 4), 32: (0.5, 5)}


def gains(rules: Rules) -> Gains:
    sweeping = {score: _gains_on(rules, score) for score in range(0, TARGET, TANTO)}
    plain = {score: [Gain(gain.weight, gain.points) for gain in each] for score, each in sweeping.items()}
    return lambda score: (sweeping if score[1] < PERRO else plain)[score[0]]  # rule 1c


def _gains_on(rules: Rules, score: int) -> list[Gain]:
    """Against a rival that risks a zapatería.

    Captures win cards too, so a cartón comes in one gain with the caídas that led to it. Apart, leads look too safe.
    """
    alone = CLAIMED | {"caida": CLAIMED["caida"] - sum(times * ahead for times, ahead in CARTONS.values())}
    awards = [
        *((times, 0, reason, CLAIMS[reason].worth(rules)) for reason, times in alone.items()),
        *((times, ahead, "carton", carton_points(cards)) for cards, (times, ahead) in CARTONS.items()),
        (TIES_AT_20, 0, "dada", rules.figure("tie_at_20")),
    ]
    found = []
    for times, caidas, reason, worth in awards:
        first = min(TANTO * caidas, TARGET - score)
        can_sweep = worth is not None or rules.version == 1  # as `win_chica` has it
        found.append(Gain(times, first + points_given(rules, score + first, reason, worth), can_sweep))
    return found


RACE = Race(gains, lambda rules, games: zapateria_counts(rules, sum(games)))
