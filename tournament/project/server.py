"""Runs the site under granian."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from importlib import import_module
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

if sys.platform != "win32":
    import resource

IDLE_SECONDS = 75  # longer than the 60 for which proxies keep a connection, or they would send on one that is closing
OBJECTS_BETWEEN_COLLECTIONS = 20_000  # with the default of 700, one table of standings sets off a dozen
OPEN_CONNECTIONS = 8192  # with granian's default, viewers past the 1,024th hang without a word


def run_server(host: str, port: int, workers: int) -> None:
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
    if sys.platform != "win32":
        # It is sent when the terminal closes, and granian would reload. Under `nohup` it is ignored already.
        on_hangup = signal.SIG_IGN if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else _stop
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    server.serve(target_loader=_load_in_worker)


def _stop(*_signal: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def _load_in_worker(module: str) -> Any:
    """Django is imported here, so that the supervisor can do without it."""
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # its parent stops it, once its requests are answered
    site = import_module(module).application
    import_module("tournament.project.urls")  # or the first request would wait for every view
    front = import_module("tournament.project.front").Front(site)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.freeze()  # a full collection stops every thread, and need not go through all that was imported
    return front


def _exit_with_parent() -> None:
    """A worker left behind by a killed `serve` would keep the port, and the next `serve` could not start."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_CONNECTIONS + 2048
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(wanted, hard)), hard))
