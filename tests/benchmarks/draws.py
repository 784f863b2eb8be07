"""Large draws and Swiss rounds, with a judge tapping meanwhile."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from tests.benchmarks.events import advance, finish_round, new_swiss, running_site, take
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.faults.clients import Organizer, Tablet

ROUNDS = 4
CLUBS = 40
PAUSE_SECONDS = 0.05
LONGEST_FAIR_WAIT = 0.5  # as a share of the round's time: an entry that waited for the pairing would take most of it


def measure():
    chance = random.Random(1)
    with running_site() as site:
        knockout, double = (_draw_seconds(site, name) for name in ("knockout", "double_elimination"))
        tablet = _tablet(site)
        smaller, _ = _slowest_round(site, 512, tablet, chance)
        larger, wait = _slowest_round(site, 1024, tablet, chance)
    drawn = f"knockout {knockout:.2f} s; double elimination {double:.2f} s"
    waited = f"the slowest took {ms(wait)}, in a round of {larger:.2f} s"
    return [
        Figure("Drawing 1,024 pairs", "Under 2 s", drawn, max(knockout, double) < 2),
        Figure("A Swiss round for 512", "Under 2 s", f"{smaller:.2f} s", smaller < 2),
        Figure("A Swiss round for 1,024", "Under 5 s", f"{larger:.2f} s", larger < 5),
        Figure("", "Judges' entries do not wait on the pairing", waited, wait < LONGEST_FAIR_WAIT * larger),
    ]


def _draw_seconds(site, stage_format):
    pairs = [{"name": f"P{number}", "club": f"Club {number % CLUBS}"} for number in range(1024)]
    slug = site.tournament(pairs=pairs, tables=30, stages=[{"format": stage_format, "draw": "random"}], drawn=False)
    return seconds_for(advance, site, slug)


def _tablet(site):
    """In another tournament, since a Swiss stage has no play while it is paired. On SQLite they share one lock."""
    slug = site.tournament("cuarenta", 2)
    return Tablet(site, Organizer(site).judge_link(slug)).open_match(site.matches(slug)[0])


def _slowest_round(site, pairs, tablet, chance):
    """Its seconds, and those of the slowest entry during it. The first round needs no matching."""
    slug = new_swiss(site, pairs, rounds=10)
    advance(site, slug)
    rounds = []
    for _ in range(ROUNDS - 1):
        finish_round(site, slug, chance)
        with ThreadPoolExecutor(1) as pool:
            pairing = pool.submit(seconds_for, advance, site, slug)
            wait = max(_taps_until(pairing.done, tablet))
        rounds.append((pairing.result(), wait))
    return max(rounds)


def _taps_until(is_done, tablet):
    for line in cycle(["caida A", "deshacer"]):
        yield seconds_for(take, tablet, line)
        if line == "deshacer" and is_done():
            return
        time.sleep(PAUSE_SECONDS)
