"""This checkout against an earlier one. Both servers run at once and take turns, to share any noise."""

import http.client
import json
import random
import subprocess
import uuid
from contextlib import closing
from statistics import median

from tests.benchmarks.events import RESULTS, advance, new_swiss, outdate, running_site
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.servers import TANTEO

PAIRS, ROUNDS = 500, 5
REPEATS = 41


def measure(checkout):
    name = subprocess.check_output(["git", "-C", checkout, "rev-parse", "--short=7", "HEAD"], text=True).strip()
    with (
        running_site(checkout, command=[checkout / ".venv/bin/python", *TANTEO[1:]]) as earlier,
        running_site() as present,
        closing(_Swiss(earlier)) as before,
        closing(_Swiss(present)) as now,
    ):
        results = [both for _ in range(ROUNDS) for both in zip(before.round(), now.round(), strict=True)]
        standings = [(before.standings(), now.standings()) for _ in range(REPEATS)]
    return [
        _figure(f"Fresh standings of {PAIRS} pairs, by the API", 5, name, standings),
        _figure("Saving a result, by the API", 3, name, results),
    ]


class _Swiss:
    """Its methods give the seconds of each request, on a connection that is kept open."""

    def __init__(self, site):
        self.site, self.chance = site, random.Random(1)
        self.slug = new_swiss(site, PAIRS, ROUNDS)
        self.connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)

    def round(self):
        advance(self.site, self.slug)
        for match in self.site.matches(self.slug, "ready"):
            body = json.dumps({"id": uuid.uuid4().hex, "entry": f"resultado {self.chance.choice(RESULTS)}"})
            yield seconds_for(self._call, "POST", f"/matches/{match['id']}/entries", body.encode())

    def standings(self):
        outdate(self.site, self.slug)
        return seconds_for(self._call, "GET", f"/tournaments/{self.slug}/standings")

    def close(self):
        self.connection.close()

    def _call(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.site.token}", "Content-Type": "application/json"}
        self.connection.request(method, f"/api/v1{path}", body, headers)
        response = self.connection.getresponse()
        reply = response.read()
        assert response.status == 200, reply


def _figure(work, times, name, pairs_of_seconds):
    before, now = map(median, zip(*pairs_of_seconds, strict=True))
    measured = f"{before / now:.2f}×: {ms(now)} against {ms(before)}"
    return Figure(work, f"{times}× as fast as {name}", measured, before >= times * now)
