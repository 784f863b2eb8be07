"""Backups and restores for the supervisor.

Each has a process of its own: workers are forked from the supervisor, and must not inherit an open database.
"""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

FIRST_AFTER_SECONDS = 60  # so that a site which is only ever run for a few minutes has backups too


def back_up_every(minutes: float) -> None:
    threading.Thread(target=_keep_backing_up, args=(minutes * 60,), daemon=True).start()


def back_up() -> None:
    _run("backup", "--automatic")


def restore_as_ordered(order: Path) -> None:
    _run("restore", "--ordered", str(order))


def _keep_backing_up(seconds: float) -> None:
    time.sleep(min(seconds, FIRST_AFTER_SECONDS))
    while True:
        back_up()
        time.sleep(seconds)


def _run(*command: str) -> None:
    """A command says what went wrong itself, and the site goes on."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    subprocess.run([sys.executable, "-P", "-m", "django", *command], env=environment, check=False)
