"""How many polls a second are answered when nothing has changed."""

import asyncio
import re
import time

from tests.benchmarks.events import fetch, site_with_an_empty_view
from tests.benchmarks.figures import Figure
from tests.benchmarks.hall import expect
from tests.benchmarks.wire import connect

CONNECTIONS = 32
SECONDS = 3


def measure():
    with site_with_an_empty_view() as site:
        page = f"/t/{site.tournament(pairs=1000, tables=30)}/now/"
        revision = re.search(r'data-revision="(\d+)"', fetch(site, page).decode())[1]
        polls, empty = asyncio.run(asyncio.wait_for(_rates(site.port, f"{page}?lang=es&rev={revision}"), 60))
    measured = f"{polls / empty:.1f}×: {polls:,.0f} against {empty:,.0f} a second"
    return [Figure("A poll when nothing changed", "At least 3× an empty Django view", measured, polls >= 3 * empty)]


async def _rates(port, poll):
    connections = [await connect(port) for _ in range(CONNECTIONS)]
    rates = await _rate(connections, poll, 204), await _rate(connections, "/empty", 200)
    for connection in connections:
        connection.transport.close()
    return rates


async def _rate(connections, path, status):
    started = time.monotonic()
    counts = await asyncio.gather(*(_repeat(each, path, status, started + SECONDS) for each in connections))
    return sum(counts) / (time.monotonic() - started)


async def _repeat(connection, path, status, until):
    count = 0
    while time.monotonic() < until:
        expect(await connection.get(path), status)
        count += 1
    return count
