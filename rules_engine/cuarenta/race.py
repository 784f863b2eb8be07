"""Describes a chica as a race, for winning chances."""

from rules_engine.cuarenta.awards import points_given, zapateria_counts
from rules_engine.cuarenta.table import CLAIMS, PERRO, TANTO, TARGET, carton_points
from rules_engine.options import Rules
from rules_engine.race import Gain, Gains, Race
from rules_engine.sides import Score

# Times in 100 hands, by both pairs together: `python -m tests.calibration --counts`.
CLAIMED = {
    **{"caida": 340.8, "limpia": 239.5, "caida-y-limpia": 128.2, "ronda": 30.1, "doble-ronda": 0.5},
    **{"mal-reparto": 0.4, "majority": 14.8, "dada": 4.2},
}
TIES_AT_20 = 0.3
# By a pile's cards, rounded up to even: its times, and how many more captures than the rival's its pair made.
CARTONS = {20: (16.3, 1), 22: (26.9, 1), 24: (19.2, 2), 26: (10.4, 3), 28: (5.0, 4), 30: (1.9, 4), 32: (0.5, 5)}

# Captures win cards too. The score does not say whose they are in this hand, so two fitted rules stand in for that.
WITH_ITS_CAIDAS = 0.5  # this share of cartones comes in one gain with the captures that led to it
FIRST_HAND_POINTS = 14  # up to this total no count is likely to have been made,
PER_TANTO_AHEAD, MAX_TILT = 0.2, 0.8  # and a lead makes the cartón this much likelier


def gains(rules: Rules) -> Gains:
    by_score = {own: (_claims(rules, own), _cartons(rules, own)) for own in range(0, TARGET, TANTO)}

    def at(score: Score) -> list[Gain]:
        own, rival = score
        claims, cartons = by_score[own]
        if own + rival <= FIRST_HAND_POINTS:
            tilt = max(-MAX_TILT, min(PER_TANTO_AHEAD * (own - rival) / TANTO, MAX_TILT))
            cartons = [gain._replace(weight=gain.weight * (1 + tilt)) for gain in cartons]
        if rival < PERRO:  # rule 1c
            return claims + cartons
        return [Gain(gain.weight, gain.points) for gain in claims + cartons]

    return at


def _claims(rules: Rules, score: int) -> list[Gain]:
    with_a_carton = WITH_ITS_CAIDAS * sum(times * ahead for times, ahead in CARTONS.values())
    alone = CLAIMED | {"caida": CLAIMED["caida"] - with_a_carton}
    awards = [(times, reason, CLAIMS[reason].worth(rules)) for reason, times in alone.items()]
    return [
        # A chica won outright is no zapatería, except under version 1 of the rules.
        Gain(times, points_given(rules, score, reason, worth), worth is not None or rules.version == 1)
        for times, reason, worth in (*awards, (TIES_AT_20, "dada", rules.number("tie_at_20")))
    ]


def _cartons(rules: Rules, score: int) -> list[Gain]:
    return [
        Gain(times * share, first + points_given(rules, score + first, "carton", carton_points(cards)), sweeps=True)
        for cards, (times, ahead) in CARTONS.items()
        for share, first in ((WITH_ITS_CAIDAS, min(TANTO * ahead, TARGET - score)), (1 - WITH_ITS_CAIDAS, 0))
    ]


RACE = Race(gains, lambda rules, games: zapateria_counts(rules, sum(games)))
