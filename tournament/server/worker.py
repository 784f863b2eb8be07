"""Runs the site under granian."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from tournament.child_process import OBJECTS_BETWEEN_COLLECTIONS

if sys.platform != "win32":
    import resource

IDLE_SECONDS = 75  # longer than the 60 for which proxies keep a connection, or they would send on one that is closing
OPEN_CONNECTIONS = 8192  # with granian's default, viewers past the 1,024th hang without a word
LOOK_SECONDS = 0.25
# An entry gives up Python's lock at each query. Beside long work it would wait the usual 5 ms to win it back each time.
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0005  # Windows cannot wait less
PARTING_SECONDS = 2  # for the page that tells of a stop, and its styles, to reach the browser


class _PollingEvent(threading.Event):
    """Calls `look` while granian's main thread waits on it.

    On Windows before Python 3.14, an endless wait would also never see Ctrl+C.
    """

    def __init__(self, look: Callable[[], None]) -> None:
        super().__init__()
        self.look = look

    def wait(self, timeout: float | None = None) -> bool:
        while timeout is None and not super().wait(LOOK_SECONDS):
            self.look()
        return super().wait(timeout)


def run_server(host: str, port: int, workers: int, must_stop: Callable[[], bool]) -> bool:
    """Returns true if it stopped because `must_stop` said so, and false if a signal stopped it."""
    _raise_open_file_limit()
    server = Granian(
        "tournament.project.wsgi",
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=IDLE_SECONDS * 1000),
        websockets=False,
        workers=workers,
        backlog=OPEN_CONNECTIONS,
        backpressure=OPEN_CONNECTIONS,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
    )

    was_ordered = False

    def stop_if_ordered() -> None:
        nonlocal was_ordered
        if must_stop():
            time.sleep(PARTING_SECONDS)
            was_ordered = not server.interrupt_signal
            server.signal_handler_interrupt()  # type: ignore[no-untyped-call]

    server.main_loop_interrupt = _PollingEvent(stop_if_ordered)
    if sys.platform != "win32":
        # It is sent when the terminal closes, and granian would reload. Under `nohup` it is ignored already.
        on_hangup = signal.SIG_IGN if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else _stop
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    server.serve(target_loader=partial(_load_in_worker, workers))
    return was_ordered


def _stop(*_signal: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def _load_in_worker(workers: int, module: str) -> Any:
    """Returns the worker's application. The views are imported here, so that the supervisor does without them."""
    gc.disable()  # importing leaves next to nothing to collect
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # its parent stops it, once its requests are answered
    site = import_module(module).application
    import_module("tournament.project.urls")  # or the first request would wait for every view
    front = import_module("tournament.server.front").Front(site, workers)
    import_module("tournament.laptop.services.awake").keep_awake_during_play()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.freeze()  # a full collection stops every thread, and need not go through all that was imported
    gc.enable()
    return front


def _exit_with_parent() -> None:
    """Ends the worker if `serve` is killed. Otherwise it would keep the port, and the next `serve` could not start."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_CONNECTIONS + 2048
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(wanted, hard)), hard))
