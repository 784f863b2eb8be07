"""A server of its own for each row, and the events that are played on it."""

import sys
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from tests.benchmarks.figures import seconds_for
from tests.faults.clients import HttpTablet
from tests.servers import ROOT, Site

PAUSE_SECONDS = 0.05
RESULTS = ("2-0", "2-1", "1-2", "0-2")


@contextmanager
def running_site(cwd=ROOT, database=(), **settings):
    with tempfile.TemporaryDirectory(prefix="tanteo-benchmark-") as folder:
        site = Site(Path(folder) / "data", cwd=cwd, PYTHONPATH=str(cwd), **settings)
        for name in ("DATABASE_URL", "TANTEO_URL", "TANTEO_DEBUG"):  # never somebody's real site
            site.environment.pop(name, None)
        site.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed site has its bytecode
        site.environment.update(database)
        try:
            yield site.start()
        finally:
            site.stop()


def site_with_an_empty_view():
    settings = "tests.benchmarks.empty_view_settings"
    return running_site(command=[sys.executable, "manage.py"], DJANGO_SETTINGS_MODULE=settings)


def new_swiss(site, pairs, rounds):
    return site.tournament(pairs=pairs, stages=[{"format": "swiss", "rounds": rounds}], drawn=False)


def advance(site, slug):
    site.api("POST", f"/tournaments/{slug}/advance")


def finish_round(site, slug, chance):
    for match in site.matches(slug, "ready"):
        site.enter(match, f"resultado {chance.choice(RESULTS)}")


def played_swiss(site, pairs, rounds, chance):
    slug = new_swiss(site, pairs, rounds)
    for _ in range(rounds):
        advance(site, slug)
        finish_round(site, slug, chance)
    return slug


def fetch(site, path):
    status, body = site.request("GET", path)
    assert status == 200, body
    return body


def outdate(site, slug):
    """Raises its revision, so that what is asked for next is worked out afresh."""
    site.api("PATCH", f"/tournaments/{slug}", {"announcement": uuid.uuid4().hex})


def seconds_afresh(site, slug, path):
    outdate(site, slug)
    return seconds_for(fetch, site, path)


def tablet_elsewhere(organizer):
    """In a small tournament of its own."""
    slug = organizer.site.tournament("cuarenta", 2)
    return HttpTablet(organizer.site, organizer.judge_link(slug)).open_match(organizer.site.matches(slug)[0])


def beside_a_judge(tablet, action, *arguments):
    """The seconds that it takes, and those of the slowest tap meanwhile."""
    with ThreadPoolExecutor(1) as pool:
        work = pool.submit(seconds_for, action, *arguments)
        wait = max(taps_until(work.done, tablet))
    return work.result(), wait


def taps_until(is_done, tablet, pause=PAUSE_SECONDS):
    for line in cycle(["caida A", "deshacer"]):
        yield seconds_for(take, tablet, line)
        if line == "deshacer" and is_done():
            return
        time.sleep(pause)


def take(tablet, line):
    reply = tablet.tap(line)
    assert reply.is_taken, reply.text
