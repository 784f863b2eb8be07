"""The server's CPU time for a tap, against that for a view that does nothing. They take turns, to share any noise."""

import asyncio
import random
from statistics import median

from tests.benchmarks.events import site_with_an_empty_view
from tests.benchmarks.figures import Figure
from tests.benchmarks.hall import Judge, expect
from tests.benchmarks.play import match_lines
from tests.benchmarks.wire import connect
from tests.faults.clients import HttpTablet, Organizer
from tests.faults.processes import cpu_seconds

GAME = "cuarenta"
MATCHES = 15
EMPTY_VIEWS = 300  # after each match
MOST = 20


def measure():
    chance = random.Random(1)
    with site_with_an_empty_view() as site:
        link = Organizer(site).judge_link(site.tournament(GAME, 1000, tables=30), 1)
        judge = Judge(HttpTablet(site, link), 1, GAME, chance)
        costs = asyncio.run(asyncio.wait_for(_costs(site, judge, chance), 120))
    tap, empty = map(median, zip(*costs[1:], strict=True))  # the first match warms the server up
    measured = f"{tap / empty:.1f}×: {tap * 1000:.2f} ms against {empty * 1000:.2f} ms"
    return [Figure("The server's CPU time for a tap", f"At most {MOST} empty views", measured, tap <= MOST * empty)]


async def _costs(site, judge, chance):
    connection, costs = await connect(site.port), []

    async def empty(_count):
        expect(await connection.get("/empty"), 200)

    async with judge.connected():
        for _ in range(1 + MATCHES):
            tap = await _cost(site, judge.tap, match_lines(GAME, chance))
            costs.append((tap, await _cost(site, empty, range(EMPTY_VIEWS))))
            await judge.open_next_match()
    connection.transport.close()
    return costs


async def _cost(site, request, values):
    before = cpu_seconds(site)
    for value in values:
        await request(value)
    return (cpu_seconds(site) - before) / len(values)
