"""Ten times the pairs, or ten times the entries, for the replies that list them all."""

import random
from statistics import median

from tests.benchmarks.cost import costs
from tests.benchmarks.events import fetch, played_swiss, running_site, seconds_afresh
from tests.benchmarks.figures import Figure
from tests.benchmarks.play import LONG_TRUC, long_truc

REPEATS = 9
GOAL = "Time and memory grow no faster than the output"


def measure():
    chance = random.Random(1)
    with running_site() as site:
        slugs = [played_swiss(site, pairs, 2, chance) for pairs in (4, 100, 1000)]
        events = [f"/api/v1/tournaments/{slug}" for slug in slugs]
        matches = [f"/api/v1/matches/{_match_with(site, entries)['id']}" for entries in (2, 200, 2000)]
        replies = {
            "Standings, from 100 pairs to 1,000": [f"{event}/standings" for event in events],
            "All matches, from 100 pairs to 1,000": [f"{event}/matches" for event in events],
            "A match's log, from 200 entries to 2,000": [f"{match}/log" for match in matches],
        }
        return [_figure(site, work, slugs, paths) for work, paths in replies.items()]


def _match_with(site, entries):
    return site.enter(site.matches(site.tournament(pairs=2, **LONG_TRUC))[0], *long_truc(entries))


def _figure(site, work, slugs, paths):
    _warm_up, small, large = paths
    output = _ratio(len(fetch(site, small)), len(fetch(site, large)))
    sizes = list(zip(slugs[1:], (small, large), strict=True))
    times = [[seconds_afresh(site, slug, path) for slug, path in sizes] for _ in range(REPEATS)]
    time = _ratio(*map(median, zip(*times, strict=True)))
    memory = _ratio(*(cost["memory"] for cost in costs(site, *paths)))
    measured = f"output {output:.3f}×; time {time:.3f}×; memory {memory:.3f}×"
    return Figure(work, GOAL, measured, max(time, memory) <= output)


def _ratio(small, large):
    return large / small
