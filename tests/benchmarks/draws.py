"""Large draws and Swiss rounds, with a judge tapping meanwhile."""

import random

from tests.benchmarks.events import (
    advance,
    beside_a_judge,
    finish_round,
    new_swiss,
    running_site,
    tablet_elsewhere,
)
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.faults.clients import Organizer

ROUNDS = 4
CLUBS = 40
LONGEST_FAIR_WAIT = 0.5  # as a share of the round's time: an entry that waited for the pairing would take most of it


def measure():
    chance = random.Random(1)
    with running_site() as site:
        knockout, double = (_draw_seconds(site, name) for name in ("knockout", "double_elimination"))
        tablet = tablet_elsewhere(Organizer(site))  # a Swiss stage has no play while it is paired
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


def measure_lives():
    chance, rounds = random.Random(1), []
    pairs = [{"name": f"P{number}", "club": f"Club {number % CLUBS}"} for number in range(1000)]
    with running_site() as site:
        slug = site.tournament(pairs=pairs, stages=[{"format": "lives", "lives": 3}], drawn=False)
        for number in range(1, ROUNDS + 1):
            rounds.append(seconds_for(advance, site, slug))
            if number < ROUNDS:
                finish_round(site, slug, chance)
    return [Figure("A round of lives for 1,000", "Under 1 s", f"{max(rounds):.2f} s", max(rounds) < 1)]


def _draw_seconds(site, stage_format):
    pairs = [{"name": f"P{number}", "club": f"Club {number % CLUBS}"} for number in range(1024)]
    slug = site.tournament(pairs=pairs, tables=30, stages=[{"format": stage_format, "draw": "random"}], drawn=False)
    return seconds_for(advance, site, slug)


def _slowest_round(site, pairs, tablet, chance):
    """Its seconds, and those of the slowest entry during it. The first round needs no matching."""
    slug = new_swiss(site, pairs, rounds=10)
    advance(site, slug)
    rounds = []
    for _ in range(ROUNDS - 1):
        finish_round(site, slug, chance)
        rounds.append(beside_a_judge(tablet, advance, site, slug))
    return max(rounds)
