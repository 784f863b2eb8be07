"""The largest field that a tournament takes."""

import random

from tests.benchmarks.events import advance, finish_round, new_swiss, running_site
from tests.benchmarks.figures import Figure, seconds_for
from tests.benchmarks.memory import sampling_memory

PAIRS = 4000


def measure():
    with running_site() as site:
        slug = new_swiss(site, PAIRS, rounds=12)
        advance(site, slug)
        finish_round(site, slug, random.Random(1))
        with sampling_memory(site, every_seconds=0.05) as samples:
            seconds = seconds_for(advance, site, slug)
        advice = seconds_for(site.api, "GET", f"/advice?pairs={PAIRS}&tables=1&hours=4")
    held, added_up = map(max, zip(*samples, strict=True))
    memory = f"{added_up:.0f} MB of RSS, summed over the server; {held:.0f} MB of PSS"
    return [
        Figure(f"Round 2 of a Swiss for {PAIRS:,}", "Under 5 s", f"{seconds:.2f} s", seconds < 5),
        Figure("", "Under 300 MB", memory, added_up < 300),
        Figure(f"`/advice` for {PAIRS:,} pairs at one table", "Under 5 s", f"{advice:.2f} s", advice < 5),
    ]
