"""The one way to run long work: its answers, its progress and its limits."""

import os
import sys
import time

import psutil  # noqa: F401 - before a test pretends to be on another system
import pytest
from django.utils import translation
from django.utils.translation import gettext

from tournament import processes
from tournament.core.errors import Stale
from tournament.core.processes import run_with_django
from tournament.processes import MEGABYTE, Limits, ProcessFailed, run_in_process

LIMITS = Limits(seconds=60, megabytes=500, is_quiet=True)


def count_to(last, on_progress):
    for number in range(last):
        print("noise")
        on_progress(number)
    return os.getpid()


def refuse():
    raise Stale(gettext("Standings"))


def test_the_result_and_the_progress_come_from_another_process():
    told = []
    assert run_in_process(count_to, 3, limits=LIMITS, on_progress=told.append) != os.getpid()
    assert told == [0, 1, 2]


def test_only_an_expected_exception_is_raised_again():
    with pytest.raises(ValueError, match="Sol"):
        run_in_process("builtins.int", "Sol", limits=LIMITS, raises=(ValueError,))
    with pytest.raises(ProcessFailed):
        run_in_process("builtins.int", "Sol", limits=LIMITS)


def test_a_problem_comes_back_whole_and_in_the_callers_language():
    with translation.override("ca"), pytest.raises(Stale) as refusal:
        run_with_django(refuse, limits=LIMITS._replace(megabytes=2048))
    assert (refusal.value.code, refusal.value.message) == ("stale", "Classificació")


def test_work_that_takes_too_long_is_ended():
    with pytest.raises(ProcessFailed):
        run_in_process(time.sleep, 600, limits=LIMITS._replace(seconds=0.2))


def test_work_that_takes_too_much_memory_is_ended():
    assert len(run_in_process("os.urandom", MEGABYTE, limits=LIMITS._replace(megabytes=100))) == MEGABYTE
    with pytest.raises(ProcessFailed):
        run_in_process("os.urandom", 200 * MEGABYTE, limits=LIMITS._replace(megabytes=100))


def test_memory_is_watched_from_outside_where_the_system_sets_no_limit(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(processes, "MEGABYTE", 1024)  # here only, so the process's own limit is not what ends it
    assert run_in_process(time.sleep, 0.1, limits=LIMITS._replace(megabytes=500_000)) is None
    with pytest.raises(ProcessFailed):
        run_in_process(time.sleep, 5, limits=LIMITS)
