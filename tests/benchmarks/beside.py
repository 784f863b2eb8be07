"""This checkout against an earlier one. The two take turns, to share any noise.

The goals are set against release 0.2.0, which is commit c73c875.
"""

import http.client
import json
import random
import subprocess
import time
import uuid
from contextlib import closing, contextmanager, suppress
from statistics import median

from tests.benchmarks import league_page, night
from tests.benchmarks.events import RESULTS, new_swiss, outdate, running_site
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.faults.clients import Organizer
from tests.servers import TANTEO

ROUNDS = 5
SMALL, LARGE = 38, 500
SMALL_EVENTS = 5
REPEATS = 41
STARTS = 9
LOOK_SECONDS = 0.005


def measure_start(checkout):
    """Times `tanteo serve` until the home page has arrived, on data that has nothing to migrate."""
    with _both_sites(checkout) as sites:
        before_setup = [[_seconds_to_first_page(site) for site in sites] for _ in range(STARTS)]
        for site in sites:
            Organizer(site)  # chooses the owner's password
            new_swiss(site, SMALL, ROUNDS)
        in_use = [[_seconds_to_first_page(site) for site in sites] for _ in range(STARTS)]
    return [
        _figure("Command to first page, with no password chosen yet", 2.5, checkout, before_setup),
        _figure("The same, with a password and a tournament", 2.5, checkout, in_use),
    ]


def measure_small_swiss(checkout):
    rounds, results, standings = [], [], []
    with _both_sites(checkout) as sites:
        for _event in range(SMALL_EVENTS):
            with closing(_Swiss(sites[0], SMALL)) as before, closing(_Swiss(sites[1], SMALL)) as now:
                for number in range(ROUNDS):
                    paired = before.pair(), now.pair()
                    rounds += [paired] if number else []  # the first round is a draw, with no results to pair by
                    results += zip(before.play(), now.play(), strict=True)
                standings += [(before.standings_page(), now.standings_page()) for _ in range(REPEATS)]
    return [
        _figure(f"The standings page of {SMALL} pairs, afresh", 2.5, checkout, standings),
        _figure("Saving a result, by the API", 2, checkout, results),
        _figure(f"Pairing and publishing a Swiss round of {SMALL}", 2, checkout, rounds),
    ]


def measure_large_swiss(checkout):
    results = []
    with (
        _both_sites(checkout) as sites,
        closing(_Swiss(sites[0], LARGE)) as before,
        closing(_Swiss(sites[1], LARGE)) as now,
    ):
        for _ in range(ROUNDS):
            before.pair()
            now.pair()
            results += zip(before.play(), now.play(), strict=True)
        standings = [(before.standings(), now.standings()) for _ in range(REPEATS)]
    return [
        _figure(f"Fresh standings of {LARGE} pairs, by the API", 1, checkout, standings),
        _figure(f"Saving a result among {LARGE} pairs, by the API", 1, checkout, results),
    ]


def measure_league(checkout):
    with _both_sites(checkout) as sites:
        timed = list(zip(*map(league_page.timed_requests, sites), strict=True))
    at_the_end = {page: [] for page in league_page.PAGES}
    for before, now in timed:
        if now.round == league_page.ROUNDS:
            at_the_end[now.page].append((before.seconds, now.seconds))
    return [
        _figure(f"A league of 380 fixtures at its end: {work.lower()}", 1, checkout, at_the_end[page])
        for page, work in league_page.PAGES.items()
    ]


def measure_night(checkout):
    """Runs one night after the other, since each takes both cores."""
    with _earlier_site(checkout) as site:
        before = night.run_on(site)
    with running_site() as site:
        now = night.run_on(site)
    memory = f"{now.rss:.0f} MB of RSS, summed, against {before.rss:.0f} MB"
    return [
        *night.figures_of(now),
        _figure("The night's entry p95", 1, checkout, [(before.entry_p95, now.entry_p95)]),
        Figure("The night's server", f"No more memory than {_name(checkout)}", memory, now.rss <= before.rss),
    ]


ROWS = {
    "beside-start": measure_start,
    "beside-small": measure_small_swiss,
    "beside-large": measure_large_swiss,
    "beside-league": measure_league,
    "beside-night": measure_night,
}


def _earlier_site(checkout):
    return running_site(checkout, command=[checkout / ".venv/bin/python", *TANTEO[1:]])


@contextmanager
def _both_sites(checkout):
    with _earlier_site(checkout) as earlier, running_site() as present:
        yield earlier, present


def _seconds_to_first_page(site):
    site.stop()
    command = [*site.command, "serve", "--host", "127.0.0.1", "--port", str(site.port), "--no-browser"]
    started = time.perf_counter()
    site.process = subprocess.Popen(command, env=site.environment, cwd=site.cwd, stdout=subprocess.DEVNULL)
    while site.process.poll() is None:
        with suppress(OSError):
            assert site.request("GET", "/")[0] == 200
            return time.perf_counter() - started
        time.sleep(LOOK_SECONDS)
    raise AssertionError("the server ended")


class _Swiss:
    """Its methods give the seconds of each request, on a connection that is kept open."""

    def __init__(self, site, pairs):
        self.site, self.chance = site, random.Random(1)
        self.slug = new_swiss(site, pairs, ROUNDS)
        self.connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)

    def pair(self):
        return seconds_for(self._call, "POST", f"/tournaments/{self.slug}/advance", b"{}")

    def play(self):
        for match in self.site.matches(self.slug, "ready"):
            body = json.dumps({"id": uuid.uuid4().hex, "entry": f"resultado {self.chance.choice(RESULTS)}"})
            yield seconds_for(self._call, "POST", f"/matches/{match['id']}/entries", body.encode())

    def standings(self):
        outdate(self.site, self.slug)
        return seconds_for(self._call, "GET", f"/tournaments/{self.slug}/standings")

    def standings_page(self):
        outdate(self.site, self.slug)
        return seconds_for(self._request, "GET", f"/t/{self.slug}/standings/", None, {})

    def close(self):
        self.connection.close()

    def _call(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.site.token}", "Content-Type": "application/json"}
        self._request(method, f"/api/v1{path}", body, headers)

    def _request(self, *request):
        self.connection.request(*request)
        response = self.connection.getresponse()
        reply = response.read()
        assert response.status == 200, reply


def _name(checkout):
    return subprocess.check_output(["git", "-C", checkout, "rev-parse", "--short=7", "HEAD"], text=True).strip()


def _figure(work, times, checkout, pairs_of_seconds):
    before, now = map(median, zip(*pairs_of_seconds, strict=True))
    goal = f"{times}× as fast as {_name(checkout)}" if times > 1 else f"No slower than {_name(checkout)}"
    return Figure(work, goal, f"{before / now:.2f}×: {ms(now)} against {ms(before)}", before >= times * now)
