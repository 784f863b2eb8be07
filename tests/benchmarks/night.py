"""A final night: thirty judges in a thousand-pair event, first alone and then before a crowd."""

import asyncio
import gc
import random
import sqlite3
import time
from contextlib import closing
from functools import partial
from typing import NamedTuple

from tests.benchmarks.events import running_site
from tests.benchmarks.figures import Figure, ms, p95
from tests.benchmarks.hall import Judge, Record, Viewer
from tests.benchmarks.memory import sampling_memory
from tests.benchmarks.wire import connect
from tests.faults.clients import HttpTablet, Organizer

GAME = "cuarenta"
PAIRS = 1000
JUDGES = 30
VIEWERS = 3000
SECONDS = 20
WARM_UP_SECONDS = 2
LINGER_SECONDS = 6  # viewers stay on after the last entry, to see it arrive
GRACE_SECONDS = 30
WORK = f"{JUDGES} judges at an entry a second, with {VIEWERS:,} viewers"


class Night(NamedTuple):
    alone: Record
    watched: Record
    viewers: list
    pss: float
    rss: float

    @property
    def entry_p95(self):
        return _entry_p95(self.watched)


def measure():
    with running_site() as site:
        return figures_of(run_on(site))


def run_on(site):
    chance = random.Random(1)
    with closing(sqlite3.connect(site.folder / "tanteo.sqlite3")) as database:
        slug = site.tournament(GAME, PAIRS, tables=JUDGES)
        judges, run = _judges(site, slug, chance), partial(_run, site, database, chance)
        viewers = [Viewer(slug, chance) for _ in range(VIEWERS)]
        run(judges, [], WARM_UP_SECONDS)
        with sampling_memory(site) as samples:
            alone = run(judges, [], SECONDS)
            watched = run(judges, viewers, SECONDS)
    return Night(alone, watched, viewers, *map(max, zip(*samples, strict=True)))


def figures_of(night):
    return [*_figures(night.alone, night.watched, night.viewers), _memory_figure(night.pss, night.rss)]


def _entry_p95(record):
    return p95([took for _, took, _ in record.entries])


def _judges(site, slug, chance):
    organizer = Organizer(site)
    tablets = {table: HttpTablet(site, organizer.judge_link(slug, table)) for table in range(1, JUDGES + 1)}
    return [Judge(tablet, table, GAME, chance) for table, tablet in tablets.items()]


def _revision(database):
    """Read after an entry's answer, so it is that entry's or a later one's: never in the server's favour."""
    return database.execute("SELECT revision FROM tournament_tournament").fetchall()[0][0]


def _run(site, database, chance, judges, viewers, seconds):
    night = _play(site, partial(_revision, database), chance, judges, viewers, seconds)
    gc.disable()  # the load's own pauses would count as the server's
    try:
        return asyncio.run(asyncio.wait_for(night, seconds + GRACE_SECONDS))
    finally:
        gc.enable()


async def _play(site, current_revision, chance, judges, viewers, seconds):
    record = Record()
    connections = [await connect(site.port) for _ in viewers]
    doors_open = time.monotonic() + 0.5
    start = doors_open + (WARM_UP_SECONDS if viewers else 0)
    watching = [
        viewer.watch(connection, doors_open + chance.uniform(0, 2), start + seconds + LINGER_SECONDS, record)
        for viewer, connection in zip(viewers, connections, strict=True)
    ]
    await asyncio.gather(*watching, *(judge.work(start, start + seconds, record, current_revision) for judge in judges))
    return record


def _figures(alone, watched, viewers):
    errors = alone.errors + watched.errors
    counts = f"{len(alone.entries) + len(watched.entries):,} entries and {watched.polls:,} polls"
    ended = f"{alone.matches_ended + watched.matches_ended} matches ended"
    quiet, busy = _entry_p95(alone), _entry_p95(watched)
    delay = p95(
        [viewer.seconds_to_show(revision, due) for viewer in viewers[::10] for due, _, revision in watched.entries]
    )
    return [
        Figure(WORK, "No errors", f"{dict(errors) or 0} in {counts}; {ended}", not errors),
        Figure("", "Entry p95 under 25 ms", ms(busy), busy < 0.025),
        Figure("", "At most 2× that with no viewers", f"{busy / quiet:.2f}× {ms(quiet)}", busy <= 2 * quiet),
        Figure("", "On viewers' screens in 4 s at p95", f"{delay:.1f} s", delay <= 4),
    ]


def _memory_figure(held, added_up):
    return Figure("", "Server under 300 MB", f"{added_up:.0f} MB of RSS, summed; {held:.0f} MB of PSS", added_up < 300)
