"""Tablets that leave the wifi in the middle of a request."""

import selectors
import socket
import time
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.events import fetch, running_site, tablet_elsewhere, take
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.faults.clients import JSON, Organizer

CONNECTIONS = 200
REPEATS = 20
DROPPED_IN_SECONDS = 30


def measure():
    with running_site() as site, ExitStack() as stack:
        tablet = tablet_elsewhere(Organizer(site))
        _answers(site, tablet)
        usual = _answers(site, tablet)
        stalled = [stack.enter_context(_half_sent(site, tablet)) for _ in range(CONNECTIONS)]
        started = time.monotonic()
        meanwhile = _answers(site, tablet)
        dropped = _dropped(stalled, started + DROPPED_IN_SECONDS)
        seconds = time.monotonic() - started
    compared = list(zip(meanwhile, usual, strict=True))
    measured = "; ".join(
        f"{name} {ms(now)} against {ms(before)}"
        for name, (now, before) in zip(("an entry", "`/healthz`"), compared, strict=True)
    )
    work = f"{CONNECTIONS} POSTs with no body"
    return [
        Figure(work, "Answers as usual: at most 2× quiet", measured, all(now <= 2 * was for now, was in compared)),
        Figure("", f"All dropped in {DROPPED_IN_SECONDS} s", f"{dropped} in {seconds:.1f} s", dropped == CONNECTIONS),
    ]


def _answers(site, tablet):
    entry = median(seconds_for(take, tablet, line) for line in ["caida A", "deshacer"] * REPEATS)
    return entry, median(seconds_for(fetch, site, "/healthz") for _ in range(REPEATS))


def _half_sent(site, tablet):
    headers = tablet.headers | JSON | {"Host": "127.0.0.1", "Content-Length": 360}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    connection = socket.create_connection(("127.0.0.1", site.port))
    connection.sendall(f"POST {tablet.copies.shown.page}sync/ HTTP/1.1\r\n{lines}\r\n".encode())
    return connection


def _dropped(connections, until):
    with selectors.DefaultSelector() as still_open:
        for connection in connections:
            still_open.register(connection, selectors.EVENT_READ)
        while still_open.get_map() and (left := until - time.monotonic()) > 0:
            for key, _event in still_open.select(left):
                if not key.fileobj.recv(4096):
                    still_open.unregister(key.fileobj)
        return len(connections) - len(still_open.get_map())
