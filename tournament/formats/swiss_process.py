"""Pairs a large Swiss round in a process of its own: the matching holds Python's lock, which would stall the site."""

import os
import pickle
import subprocess
import sys

from tournament.formats.swiss import Field, NoPairingError, Obstacle, Pairing, pair_round

MAX_PAIRED_IN_PLACE = 100


def pair_apart(field: Field, *, rounds_after: int = 0, bye: int | None = None) -> Pairing:
    if len(field.entrants) <= MAX_PAIRED_IN_PLACE or not field.met:
        return pair_round(field, rounds_after=rounds_after, bye=bye)
    question = pickle.dumps((field, rounds_after, bye))
    same_packages = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run(
        [sys.executable, "-P", "-m", __name__], input=question, env=same_packages, stdout=subprocess.PIPE, check=True
    )
    answer: Pairing | Obstacle = pickle.loads(run.stdout)
    if isinstance(answer, Obstacle):
        raise NoPairingError(answer)
    return answer


def _answer(field: Field, rounds_after: int, bye: int | None) -> Pairing | Obstacle:
    try:
        return pair_round(field, rounds_after=rounds_after, bye=bye)
    except NoPairingError as error:
        return error.code


if __name__ == "__main__":
    pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)


# As 0.1.0 named it.
LARGEST_PAIRED_IN_PLACE = MAX_PAIRED_IN_PLACE
