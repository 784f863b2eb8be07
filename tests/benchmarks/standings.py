"""Standings worked out afresh, for a five-round Swiss of 500 pairs."""

import random
from statistics import median

from tests.benchmarks.cost import costs
from tests.benchmarks.events import played_swiss, running_site, seconds_afresh
from tests.benchmarks.figures import Figure, ms

PAGE = "/t/{}/standings/"
API = "/api/v1/tournaments/{}/standings"
REPEATS = 15


def measure():
    chance = random.Random(1)
    with running_site() as site:
        small, large = (played_swiss(site, pairs, 5, chance) for pairs in (16, 500))
        assert len(site.matches(large, "done")) == 1250
        page, api = (_seconds(site, large, path.format(large)) for path in (PAGE, API))
        paths = [path.format(slug) for path in (PAGE, API) for slug in (small, large)]
        _first, *counted = costs(site, *paths[:2], *paths)  # a tournament's first reader of the day has a query more
        small_page, large_page, small_api, large_api = (cost["queries"] for cost in counted)
    queries = f"page {large_page} and {small_page}; API {large_api} and {small_api}"
    work = "Fresh standings, 500 pairs and 1,250 matches"
    return [
        Figure(work, "Under 100 ms", f"page {ms(page)}; API {ms(api)}", max(page, api) < 0.1),
        Figure("", "As many queries as for 16 pairs", queries, (small_page, small_api) == (large_page, large_api)),
    ]


def _seconds(site, slug, path):
    return median(seconds_afresh(site, slug, path) for _ in range(REPEATS))
