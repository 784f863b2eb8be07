"""Ten times the pairs, or ten times the entries, for the replies that list them all."""

import random
from statistics import median

from tests.benchmarks.cost import costs
from tests.benchmarks.events import fetch, played_swiss, running_site
from tests.benchmarks.figures import Figure, seconds_for
from tests.benchmarks.play import LONG_TRUC, long_truc

REPEATS = 9
GOAL = "Time and memory grow no faster than the output"


def measure():
    chance = random.Random(1)
    with running_site() as site:
        events = [f"/api/v1/tournaments/{played_swiss(site, pairs, 2, chance)}" for pairs in (4, 100, 1000)]
        matches = [f"/api/v1/matches/{_match_with(site, entries)['id']}" for entries in (2, 200, 2000)]
        return [
            _figure(site, "Standings, from 100 pairs to 1,000", [f"{event}/standings" for event in events]),
            _figure(site, "All matches, from 100 pairs to 1,000", [f"{event}/matches" for event in events]),
            _figure(site, "A match's log, from 200 entries to 2,000", [f"{match}/log" for match in matches]),
        ]


def _match_with(site, entries):
    return site.enter(site.matches(site.tournament(pairs=2, **LONG_TRUC))[0], *long_truc(entries))


def _figure(site, work, paths):
    _warm_up, small, large = paths
    output = _ratio(len(fetch(site, small)), len(fetch(site, large)))
    times = [[seconds_for(fetch, site, path) for path in (small, large)] for _ in range(REPEATS)]
    time = _ratio(*map(median, zip(*times, strict=True)))
    memory = _ratio(*(cost["memory"] for cost in costs(site, *paths)))
    measured = f"output {output:.1f}×; time {time:.1f}×; memory {memory:.1f}×"
    return Figure(work, GOAL, measured, max(time, memory) <= output)


def _ratio(small, large):
    return round(large / small, 1)
