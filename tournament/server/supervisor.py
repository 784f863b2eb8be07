"""Keeps the workers of `serve` running, has backups taken, and obeys orders to stop or restore."""

import multiprocessing
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tournament.backups.schedule import back_up, back_up_every, restore_as_ordered
from tournament.core import runs
from tournament.server.worker import run_server


class ServeOptions(NamedTuple):
    host: str
    port: int
    workers: int
    backup_minutes: float
    own_host: str  # at which this computer reaches the server
    page_to_open: str  # in a browser, if any
    data_folder: str  # where it takes orders, if it does


def supervise(options: ServeOptions) -> None:
    """Serves until it is stopped.

    On Linux the first workers are forked from this process, so Django is loaded only once. Later ones start afresh:
    they must not inherit a backup's open database, or the secret key from before a restore.
    """
    multiprocessing.set_start_method("fork" if sys.platform == "linux" else "spawn", force=True)
    has_started, order = False, None

    def must_stop() -> bool:
        nonlocal has_started, order
        if not has_started:
            has_started = True
            _once_started(options)
        order = runs.next_order(Path(options.data_folder)) if options.data_folder else None
        return bool(order)

    while run_server(options.host, options.port, options.workers, must_stop) and order:
        if order.name == runs.STOP:
            if options.backup_minutes > 0:
                back_up()
            return
        restore_as_ordered(order)
        order.unlink(missing_ok=True)


def _once_started(options: ServeOptions) -> None:
    multiprocessing.set_start_method("spawn", force=True)
    if options.page_to_open:
        threading.Thread(target=_open_when_ready, args=(options,), daemon=True).start()
    if options.backup_minutes > 0:
        back_up_every(options.backup_minutes)


def _open_when_ready(options: ServeOptions) -> None:
    for _attempt in range(300):
        with suppress(OSError), socket.create_connection((options.own_host, options.port), 1):
            time.sleep(0.5)
            webbrowser.open(options.page_to_open)
            return
        time.sleep(0.1)
