"""Every player on their own pair's page, while results come in."""

import asyncio
import json
import random
import time
import uuid
from statistics import median

from tests.benchmarks.events import RESULTS, running_site
from tests.benchmarks.figures import Figure, ms, p95
from tests.benchmarks.hall import Record, every, expect
from tests.benchmarks.wire import connect, header_lines

PAIRS, GROUPS, VIEWERS = 196, 28, 392
POLL_SECONDS = 5
QUIET_SECONDS, WATCHED_SECONDS = 15, 20
GRACE_SECONDS = 60
WORK = f"{VIEWERS} viewers on the pages of {PAIRS} pairs in {GROUPS} groups, at a result a second"


def measure():
    chance = random.Random(1)
    with running_site() as site:
        slug = site.tournament(pairs=PAIRS, tables=GROUPS, stages=[{"format": "groups", "groups": GROUPS}])
        matches = iter(site.matches(slug, "ready"))
        pages = [f"/t/{slug}/pairs/{viewer % PAIRS + 1}/" for viewer in range(VIEWERS)]
        _, quiet, watched = (
            asyncio.run(asyncio.wait_for(_play(site, matches, shown, seconds, chance), seconds + GRACE_SECONDS))
            for shown, seconds in (([], 2), ([], QUIET_SECONDS), (pages, WATCHED_SECONDS))
        )
    usual, busy = (median(record.entries) for record in (quiet, watched))
    measured = f"{busy / usual:.2f}×: {ms(busy)} against {ms(usual)}; p95 {ms(p95(watched.entries))}"
    errors = quiet.errors + watched.errors
    counts = f"{dict(errors) or 0} in {watched.polls:,} polls, of which {watched.behind:,} got the last drawing"
    return [
        Figure(WORK, "Median entry at most 2× quiet", measured, busy <= 2 * usual),
        Figure("", "No errors", counts, not errors),
    ]


async def _play(site, matches, pages, seconds, chance):
    record, desk = Record(), await connect(site.port)
    headers = header_lines({"Authorization": f"Bearer {site.token}", "Content-Type": "application/json"})

    async def enter(due):
        body = json.dumps({"id": uuid.uuid4().hex, "entry": f"resultado {chance.choice(RESULTS)}"})
        expect(await desk.post(f"/api/v1/matches/{next(matches)['id']}/entries", headers, body), 200)
        record.entries.append(time.monotonic() - due)

    doors_open = time.monotonic() + 0.5
    start = doors_open + (POLL_SECONDS if pages else 0)
    viewers = [
        _watch(site, page, doors_open + chance.uniform(0, POLL_SECONDS), start + seconds, record) for page in pages
    ]
    await asyncio.gather(every(1, enter, start, start + seconds, record), *viewers)
    desk.transport.close()
    return record


async def _watch(site, page, first_at, until, record):
    """It keeps its pace even when it is asked to poll less."""
    connection, revision = await connect(site.port), "0"

    async def poll(_due):
        nonlocal revision
        answer = expect(await connection.get(f"{page}?lang=es&rev={revision}"), 200, 204)
        revision = answer.header("x-revision") or revision
        record.polls += 1
        record.behind += bool(answer.header("retry-after"))

    await every(POLL_SECONDS, poll, first_at, until, record)
    connection.transport.close()
