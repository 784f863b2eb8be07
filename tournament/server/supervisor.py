"""What `serve` becomes once the site is ready: it keeps the workers running, has backups taken, and obeys orders.

It imports no Django. Python never gives back what was imported, and that would be 80 MB held all night for nothing.
"""

import json
import os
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

DUTY = "TANTEO_SUPERVISOR_DUTY"
DESCRIPTORS = range(3, 256)


class Duty(NamedTuple):
    host: str
    port: int
    workers: int
    backup_minutes: float
    own_host: str  # at which this computer reaches the server
    page_to_open: str  # in a browser, if any. It may hold a secret, so it never goes in a command line
    data_folder: str  # where it takes orders, if it does


def supervise(duty: Duty, lock_file: str | None) -> None:
    """Starts this process afresh, with its id and its lock. Not for several workers, which share what it holds."""
    if sys.platform == "win32" or duty.workers > 1:  # Windows would give it another id
        _run(duty)
        return
    if lock_file:
        _keep_open(lock_file)
    sys.stdout.flush()
    sys.stderr.flush()
    same_packages = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    os.execve(sys.executable, [sys.executable, "-P", "-m", __name__], same_packages | {DUTY: json.dumps(duty)})


def _keep_open(file: str) -> None:
    for descriptor in DESCRIPTORS:  # filelock does not say which is its own
        with suppress(OSError):
            if os.path.samefile(descriptor, file):
                os.set_inheritable(descriptor, True)


def _run(duty: Duty) -> None:
    if duty.page_to_open:
        threading.Thread(target=_open_when_ready, args=(duty,), daemon=True).start()
    if duty.backup_minutes > 0:
        back_up_every(duty.backup_minutes)
    while order := _serve_until_ordered(duty):
        if order.name == runs.STOP:
            if duty.backup_minutes > 0:
                back_up()
            return
        restore_as_ordered(order)
        order.unlink(missing_ok=True)


def _serve_until_ordered(duty: Duty) -> Path | None:
    order = None

    def has_an_order() -> bool:
        nonlocal order
        order = runs.next_order(Path(duty.data_folder)) if duty.data_folder else None
        return bool(order)

    return order if run_server(duty.host, duty.port, duty.workers, has_an_order) else None


def _open_when_ready(duty: Duty) -> None:
    for _attempt in range(300):
        with suppress(OSError), socket.create_connection((duty.own_host, duty.port), 1):
            time.sleep(0.5)
            webbrowser.open(duty.page_to_open)
            return
        time.sleep(0.1)


if __name__ == "__main__":
    _run(Duty(*json.loads(os.environ.pop(DUTY))))
