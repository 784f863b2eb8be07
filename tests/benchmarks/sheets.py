"""A sheet of 380 results and one ten times as long, previewed and stored while a judge scores."""

import random
import threading
import uuid
from contextlib import contextmanager

import psutil

from tests.benchmarks.events import beside_a_judge, running_site, tablet_elsewhere
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.calendars import another_calendar, as_text
from tests.faults.clients import Organizer

SIZES = (20, 62)  # pairs, who play 380 and 3,782 matches
RESULTS = ("2-0", "1-2", "24-18 24-9", "7-24 24-20 15-24", "NP local")
LONGEST_WAIT = 0.5
MEGABYTE = 1024 * 1024


def measure():
    figures = []
    for work, prepare in (("pasted into a league", _pasting), ("as a new league", _creating)):
        with running_site() as site:
            tablet = tablet_elsewhere(Organizer(site))
            prepare(site, 4)()  # loads the code
            small, large = (_cost(site, tablet, prepare(site, pairs)) for pairs in SIZES)
            too_long = seconds_for(_refused, site)
        time, memory, wait = large[0] / small[0], large[1] / small[1], max(small[2], large[2])
        growth = f"{large[0]:.2f} s, {time:.1f}×; {large[1] / MEGABYTE:.0f} MB more at the peak, {memory:.1f}×"
        figures += [
            Figure(f"380 results {work}", "Previewed and stored in under 2 s", f"{small[0]:.2f} s", small[0] < 2),
            Figure("", "3,782 in at most ten times the time and memory", growth, max(time, memory) <= 10),
            Figure("", "No judge is held over 0.5 s", f"{ms(small[2])}, and {ms(large[2])}", wait <= LONGEST_WAIT),
        ]
    return [*figures, Figure("A sheet of 25,001 lines", "Refused at once", ms(too_long), too_long < LONGEST_WAIT)]


def _sheet(pairs):
    chance, names = random.Random(1), [f"P{number}" for number in range(1, pairs + 1)]
    rows = [(*row, chance.choice(RESULTS)) for row in another_calendar(names, legs=2, seed=1)]
    return as_text([("Jornada", "Fecha", "Lugar", "Local", "Visitante", "Resultado"), *rows])


def _pasting(site, pairs):
    slug, body = site.tournament(pairs=pairs, stages=[{"format": "groups", "legs": 2}]), {"text": _sheet(pairs)}

    def paste():
        preview = site.api("POST", f"/tournaments/{slug}/stages/1/calendar/preview", body)
        assert len(preview["results"]) == pairs * (pairs - 1)
        site.api("POST", f"/tournaments/{slug}/stages/1/calendar", body | {"previewed": preview["previewed"]})

    return paste


def _creating(site, pairs):
    """The page's preview builds the league and throws it away, as the call does when a line is refused."""
    body = {"slug": uuid.uuid4().hex, "name": "Lliga", "game": "truc", "results": _sheet(pairs)}

    def create():
        assert site.call("POST", "/tournaments", body | {"results": body["results"] + "\n1;;;P1;P1"})[1]["lines"]
        assert site.api("POST", "/tournaments", body)["stages"][0]["status"] == "published"

    return create


def _refused(site):
    body = {"slug": "long", "name": "Lliga", "game": "truc", "results": "1;;;P1;P2;2-0\n" * 25_001}
    assert site.call("POST", "/tournaments", body)[1]["code"] == "bad_calendar"


def _cost(site, tablet, work):
    """Returns the seconds, the bytes by which the server grew at its peak, and the judge's longest wait."""
    with _sizes_of(site) as sizes:
        seconds, wait = beside_a_judge(tablet, work)
    return seconds, max(max(sizes) - sizes[0], MEGABYTE), wait


@contextmanager
def _sizes_of(site):
    processes, done = psutil.Process(site.process.pid).children(recursive=True), threading.Event()
    sizes = []

    def watch():
        while not done.wait(0.02 if sizes else 0):
            sizes.append(sum(each.memory_info().rss for each in processes))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield sizes
    finally:
        done.set()
        watcher.join()
