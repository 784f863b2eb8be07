"""Pairs a large round in a process of its own: the matching holds Python's lock, which would stall the site."""

from tournament.formats.base import RoundByRound
from tournament.formats.pairing import Field, NextRound, NoPairingError, Pairing
from tournament.processes import Limits, run_in_process

MAX_PAIRED_IN_PLACE = 100
LIMITS = Limits(seconds=600, megabytes=8192)


def pair_apart(system: RoundByRound, field: Field, next_round: NextRound) -> Pairing:
    if len(field.entrants) <= MAX_PAIRED_IN_PLACE or not field.met:
        return system.pair_round(field, next_round)
    pairing: Pairing = run_in_process(_pair, system, field, next_round, limits=LIMITS, raises=(NoPairingError,))
    return pairing


def _pair(system: RoundByRound, field: Field, next_round: NextRound) -> Pairing:
    return system.pair_round(field, next_round)
