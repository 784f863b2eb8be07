"""Takes the supervisor's backups, and carries out the restores that it is ordered to."""

import logging
import os
import sys
import threading
import time
from pathlib import Path

from django.conf import settings
from django.core.management import call_command, execute_from_command_line
from django.db import connections

from tournament.core.errors import Problem
from tournament.processes import Limits, ProcessFailed, run_in_process

FIRST_AFTER_SECONDS = 60  # so that a site which is only ever run for a few minutes has backups too
RESTORE_LIMITS = Limits(seconds=6 * 3600, megabytes=8192)

logger = logging.getLogger(__name__)

_one_at_a_time = threading.Lock()  # a backup must not pack a restored database with the secret key from before


def back_up_every(minutes: float) -> None:
    threading.Thread(target=_keep_backing_up, args=(minutes * 60,), daemon=True).start()


def back_up() -> None:
    """Takes a backup in this process, which has Django loaded and serves no request. If it fails, the site goes on."""
    with _one_at_a_time:
        try:
            call_command("backup", "--automatic")
        except Problem as problem:
            print(problem.message, file=sys.stderr)
        except Exception:
            logger.exception("The automatic backup failed")
        finally:
            connections.close_all()  # a restore replaces the file


def restore_as_ordered(order: Path) -> None:
    """Restores in a process of its own, since that reads an upload and may migrate it. The command reports itself."""
    with _one_at_a_time:
        try:
            run_in_process(
                execute_from_command_line, ["tanteo", "restore", "--ordered", str(order)], limits=RESTORE_LIMITS
            )
        except (ProcessFailed, OSError) as error:
            logger.error("The restore failed: %s", error)
        if not os.environ.get("TANTEO_SECRET_KEY"):
            settings.SECRET_KEY = settings.SECRET_KEY_FILE.read_text().strip()


def _keep_backing_up(seconds: float) -> None:
    time.sleep(min(seconds, FIRST_AFTER_SECONDS))
    while True:
        back_up()
        time.sleep(seconds)
