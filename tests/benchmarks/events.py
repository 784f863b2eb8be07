"""A server of its own for each row, and the events that are played on it."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers import ROOT, Site

RESULTS = ("2-0", "2-1", "1-2", "0-2")


@contextmanager
def running_site(**settings):
    with tempfile.TemporaryDirectory(prefix="tanteo-benchmark-") as folder:
        site = Site(Path(folder) / "data", PYTHONPATH=str(ROOT), **settings)
        for name in ("DATABASE_URL", "TANTEO_URL", "TANTEO_DEBUG"):  # never somebody's real site
            site.environment.pop(name, None)
        site.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed site has its bytecode
        try:
            yield site.start()
        finally:
            site.stop()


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


def take(tablet, line):
    reply = tablet.tap(line)
    assert reply.is_taken, reply.text
