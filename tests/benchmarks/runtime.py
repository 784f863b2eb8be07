"""The doors open: every tablet fetches the engine at once, while one judge is scoring already."""

import asyncio
import json
import multiprocessing
import re
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from scoring.tablet.assets import RUNTIME_FILES
from tests.benchmarks.events import running_site, tablet_elsewhere, take, taps_until
from tests.benchmarks.figures import Figure, ms
from tests.benchmarks.hall import expect
from tests.benchmarks.wire import connect, header_lines
from tests.faults.clients import HttpTablet, Organizer

TABLETS = 30
CONNECTIONS = 6  # a browser's, to one host
QUIET_SECONDS = 2
PAUSE_SECONDS = 0.01
LONGEST_WAIT = 0.1


def measure():
    # The tablets are another process, or the judge would be waiting for this one's interpreter.
    with running_site() as site, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as hall:
        organizer = Organizer(site)
        judge, slug = tablet_elsewhere(organizer), site.tournament("cuarenta", 64, tables=TABLETS)
        visits = [_visit(HttpTablet(site, organizer.judge_link(slug, table)), table) for table in range(1, TABLETS + 1)]
        hall.submit(_fetch_all, site.port, []).result()
        take(judge, "caida B")
        quiet = list(taps_until(hall.submit(time.sleep, QUIET_SECONDS).done, judge, PAUSE_SECONDS))
        fetching = hall.submit(_fetch_all, site.port, visits)
        busy = list(taps_until(fetching.done, judge, PAUSE_SECONDS))
        size, seconds = fetching.result()
    measured = (
        f"the slowest of {len(busy)} took {ms(max(busy))}; median {ms(median(busy))} against {ms(median(quiet))} quiet;"
        f" {size / TABLETS / 1e6:.1f} MB each, in {seconds:.1f} s"
    )
    goal = f"No entry is held up: the slowest under {LONGEST_WAIT * 1000:.0f} ms"
    return [Figure(f"{TABLETS} tablets fetch the engine at once", goal, measured, max(busy) < LONGEST_WAIT)]


def _visit(tablet, table):
    """Its headers, its page, and the files that the page leads to."""
    page = tablet.open(f"{tablet.matches_page}table/{table}/")
    settings = json.loads(re.search(r'<script id="settings"[^>]*>(.*?)</script>', tablet.get(page).text)[1])
    assert settings["runtime"], "this checkout has no Pyodide"
    files = [*settings["files"], *(settings["runtime"] + name for name in RUNTIME_FILES)]
    return header_lines(tablet.headers), page, files


def _fetch_all(port, visits):
    """The bytes, and the seconds."""

    async def together():
        return sum(await asyncio.wait_for(asyncio.gather(*(_fetch(port, *visit) for visit in visits)), 120))

    started = time.monotonic()
    return asyncio.run(together()), time.monotonic() - started


async def _fetch(port, headers, page, files):
    connections, left = [await connect(port) for _ in range(CONNECTIONS)], iter(files)

    async def fetch(connection, paths):
        return sum([len(expect(await connection.get(path, headers), 200).body) for path in paths])

    size = await fetch(connections[0], [page]) + sum(await asyncio.gather(*(fetch(each, left) for each in connections)))
    for connection in connections:
        connection.transport.close()
    return size
