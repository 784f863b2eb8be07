"""Loads a real `tanteo serve` on loopback, and prints each goal with what was measured. See docs/performance.md."""

import argparse
import resource
from functools import partial
from pathlib import Path

from tests.benchmarks import (
    beside,
    calendars,
    draws,
    entries,
    first_visit,
    growth,
    half_sent,
    in_browser,
    league,
    league_page,
    night,
    open_site,
    pair_pages,
    pictures,
    polls,
    publishing,
    runtime,
    scorekeeper,
    series,
    shared_site,
    sheets,
    standings,
    swiss,
    tap_cost,
)

ROWS = {
    "night": night.measure,
    "tap-cost": tap_cost.measure,
    "runtime": runtime.measure,
    "in-browser": in_browser.measure,
    "scorekeeper": scorekeeper.measure,
    "first-visit": first_visit.measure,
    "pair-pages": pair_pages.measure,
    "half-sent": half_sent.measure,
    "large-league": league.measure,
    "league-page": league_page.measure,
    "pictures": pictures.measure,
    "polls": polls.measure,
    "standings": standings.measure,
    "large-event": entries.measure_large_event,
    "long-match": entries.measure_long_match,
    "draws": draws.measure,
    "lives": draws.measure_lives,
    "calendar": calendars.measure,
    "sheets": sheets.measure,
    "large-swiss": swiss.measure,
    "series": series.measure,
    "many-series": shared_site.measure_many_series,
    "crowd": shared_site.measure_crowd,
    "removals": shared_site.measure_removals,
    "publish": publishing.measure,
    "growth": growth.measure,
    "open-site": open_site.measure,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=[*ROWS, *beside.ROWS], help="by default, all")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="an earlier one, installed in its own .venv")
    parser.add_argument("--seconds", type=int, default=open_site.SECONDS, help="of `open-site`: 30 or more")
    parser.add_argument("--tournaments", type=int, default=open_site.TOURNAMENTS, help="of `open-site`: 1000, 2000…")
    options = parser.parse_args()
    rows = ROWS | {"open-site": partial(open_site.measure, options.tournaments, options.seconds)}
    if options.beside:
        rows |= {name: partial(measure, options.beside.resolve()) for name, measure in beside.ROWS.items()}
    asked = options.rows or list(rows)
    if not rows.keys() >= set(asked):
        parser.error("the rows `beside-…` need --beside")
    allow_open_files(night.VIEWERS + 1024)
    print("| Work | Goal | Measured | Result |\n|---|---|---|---|", flush=True)
    for name in asked:
        for figure in rows[name]():
            print(figure, flush=True)


def allow_open_files(count):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


if __name__ == "__main__":
    main()
