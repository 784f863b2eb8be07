"""A line of the table, and the arithmetic behind it."""

import math
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    work: str
    goal: str
    measured: str
    is_met: bool

    def __str__(self):
        return f"| {self.work} | {self.goal} | {self.measured} | {'met' if self.is_met else '**missed**'} |"


def p95(values):
    return sorted(values)[math.ceil(0.95 * len(values)) - 1] if values else math.inf


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


def seconds_for(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started
