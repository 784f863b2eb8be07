"""Runs the site under granian."""

import multiprocessing
import os
import sys
import threading
from importlib import import_module
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

if sys.platform != "win32":
    import resource

THREADS = 4
OPEN_CONNECTIONS = 8192  # with granian's default, viewers past the 1,024th hang without a word


def run_server(host: str, port: int, workers: int) -> None:
    _raise_open_file_limit()
    server = Granian(
        "tournament.project.wsgi",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=THREADS,
        backlog=OPEN_CONNECTIONS,
        backpressure=OPEN_CONNECTIONS,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
    )
    server.serve(target_loader=_load_in_worker)


def _load_in_worker(module: str) -> WSGIApplication:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    application: WSGIApplication = import_module(module).application
    return application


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
