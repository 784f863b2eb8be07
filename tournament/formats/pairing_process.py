"""Pairs a large round in a process of its own: the matching holds Python's lock, which would stall the site."""

import os
import pickle
import subprocess
import sys

from tournament.formats.base import RoundByRound
from tournament.formats.pairing import Field, NextRound, NoPairingError, Obstacle, Pairing

MAX_PAIRED_IN_PLACE = 100


def pair_apart(system: RoundByRound, field: Field, next_round: NextRound) -> Pairing:
    if len(field.entrants) <= MAX_PAIRED_IN_PLACE or not field.met:
        return system.pair_round(field, next_round)
    question = pickle.dumps((system, field, next_round))
    same_packages = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run(
        [sys.executable, "-P", "-m", __name__], input=question, env=same_packages, stdout=subprocess.PIPE, check=True
    )
    answer: Pairing | Obstacle = pickle.loads(run.stdout)
    if isinstance(answer, Obstacle):
        raise NoPairingError(answer)
    return answer


def _answer(system: RoundByRound, field: Field, next_round: NextRound) -> Pairing | Obstacle:
    try:
        return system.pair_round(field, next_round)
    except NoPairingError as error:
        return error.code


if __name__ == "__main__":
    pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
