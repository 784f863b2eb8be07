"""Simulates judges who tap as fast as they are answered, and send a tap again until it is taken, as the outbox does."""

import http.client
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from tests.faults.clients import HttpTablet, Organizer
from tests.faults.copies import POLL_SECONDS, new_tap_id

WRITERS = 4
PATIENCE_SECONDS = 60
NO_ANSWER = (OSError, http.client.HTTPException)


class Writer:
    """Taps on one match.

    Every tap changes the score, and some end the match or reopen it, which reseats the next round.
    """

    def __init__(self, tablet, match):
        self.tablet, self.match = tablet.open_match(match), match
        self.acknowledged = []
        self.interrupted = 0  # taps that the server died on, rather than never heard
        self.last_poll = time.monotonic()

    def write_until(self, stop):
        chance = random.Random(self.match["id"])
        while not stop.is_set():
            for line in (chance.choice(["caida A", "limpia B", "resultado 2-0", "resultado 1-2"]), "deshacer"):
                self._deliver(line)
                with suppress(*NO_ANSWER):
                    self._ask_for_news()

    def _ask_for_news(self):
        self.tablet.go_round_if_due()
        if time.monotonic() - self.last_poll > POLL_SECONDS:
            self.last_poll = time.monotonic()
            self.tablet.poll()

    def _deliver(self, line):
        tap_id, deadline = new_tap_id(), time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                reply = self.tablet.tap(line, tap_id)
            except NO_ANSWER as error:
                self.interrupted += not isinstance(error, ConnectionRefusedError)
                time.sleep(0.05)
            else:
                assert reply.is_taken, reply.text
                self.acknowledged.append(line)
                return
        raise TimeoutError("the server did not come back")

    def stored(self, site):
        return [row["entry"] for row in site.api("GET", f"/matches/{self.match['id']}/log")]


@contextmanager
def writers_at_work(site):
    slug = site.tournament("cuarenta", 2 * WRITERS, tables=WRITERS)
    link = Organizer(site).judge_link(slug)
    writers = [Writer(HttpTablet(site, link), match) for match in site.matches(slug, "ready")]
    stop = threading.Event()
    with ThreadPoolExecutor(WRITERS) as pool:
        work = [pool.submit(writer.write_until, stop) for writer in writers]
        try:
            yield writers
        finally:
            stop.set()
            for each in work:
                each.result()


def await_progress(writers):
    """Waits until each writer has had one more tap taken."""
    before = [len(writer.acknowledged) for writer in writers]
    deadline = time.monotonic() + PATIENCE_SECONDS
    while any(len(writer.acknowledged) == count for writer, count in zip(writers, before, strict=True)):
        assert time.monotonic() < deadline, "a writer is stuck"
        time.sleep(0.005)
