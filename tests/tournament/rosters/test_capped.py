"""The limit that holds where the system sets none."""

import subprocess
import sys

import pytest

from tournament.rosters._capped import run_capped

MEGABYTE = 2**20


def taking(megabytes, seconds):
    return f"import sys, time; taken = b'x' * {megabytes * MEGABYTE}; time.sleep({seconds}); print(sys.stdin.read())"


def test_a_program_within_its_limits_answers():
    assert run_capped([sys.executable, "-c", taking(10, 0.1)], b"Sol", 100 * MEGABYTE, 30).strip() == b"Sol"


def test_one_that_takes_too_much_is_ended():
    with pytest.raises(subprocess.CalledProcessError):
        run_capped([sys.executable, "-c", taking(200, 10)], b"", 100 * MEGABYTE, 30)


def test_and_one_that_takes_too_long():
    with pytest.raises(subprocess.TimeoutExpired):
        run_capped([sys.executable, "-c", taking(1, 60)], b"", 100 * MEGABYTE, 0.2)
