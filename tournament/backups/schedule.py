"""Backups and restores for the supervisor.

Each has a process of its own: workers are forked from the supervisor, and must not inherit an open database.
"""

import logging
import threading
import time
from pathlib import Path

from django.core.management import execute_from_command_line

from tournament.processes import Limits, ProcessFailed, run_in_process

LIMITS = Limits(seconds=6 * 3600, megabytes=8192)
FIRST_AFTER_SECONDS = 60  # so that a site which is only ever run for a few minutes has backups too

logger = logging.getLogger(__name__)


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
    """Runs a management command. It prints what went wrong itself, and the site goes on."""
    try:
        run_in_process(execute_from_command_line, ["tanteo", *command], limits=LIMITS, raises=(SystemExit,))
    except SystemExit:
        pass
    except (ProcessFailed, OSError) as error:
        logger.error("“tanteo %s” failed: %s", command[0], error)
