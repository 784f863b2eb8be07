"""Takes automatic backups while the site runs."""

import os
import subprocess
import sys
import threading
import time

FIRST_AFTER_SECONDS = 60  # so that a site which is only ever run for a few minutes has backups too


def back_up_every(minutes: float) -> None:
    threading.Thread(target=_keep_backing_up, args=(minutes * 60,), daemon=True).start()


def _keep_backing_up(seconds: float) -> None:
    """Takes a backup at each interval.

    Each in a process of its own: workers are forked from this one, and must not inherit an open database.
    """
    command = [sys.executable, "-P", "-m", "django", "backup", "--automatic"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    time.sleep(min(seconds, FIRST_AFTER_SECONDS))
    while True:
        subprocess.run(command, env=environment, check=False)  # it says what went wrong, and the next may work
        time.sleep(seconds)
