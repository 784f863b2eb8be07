"""Keeps the laptop from sleeping while matches are being played."""

import logging
import math
import threading
import time
from contextlib import ExitStack

from django.conf import settings
from django.db import DatabaseError, connection

from tournament.core.selectors.site import is_on_the_internet
from tournament.laptop.selectors import activity, has_matches_on

LOOK_SECONDS = 15
BETWEEN_ROUNDS_SECONDS = 30 * 60
ABANDONED_AFTER_SECONDS = 3 * 3600  # a match left open overnight must not drain the battery

logger = logging.getLogger(__name__)


class SleepBlocker:
    def __init__(self) -> None:
        self.holding: ExitStack | None = None
        self.has_failed = False
        self.activity: object = None
        self.active_at = self.played_at = -math.inf

    def look(self, now: float) -> None:
        if (seen := activity()) != self.activity:
            self.activity, self.active_at = seen, now
        if now - self.active_at < ABANDONED_AFTER_SECONDS and has_matches_on():
            self.played_at = now
        is_wanted = now - self.played_at < BETWEEN_ROUNDS_SECONDS
        if is_wanted and not self.holding:
            from wakepy import keep  # noqa: PLC0415 - it would slow every start

            self.holding = ExitStack()
            # With its screen off a modern laptop soon sleeps anyway, and that screen may be the hall's.
            self.has_failed = not self.holding.enter_context(keep.presenting(on_fail="pass")).active
        elif self.holding and not is_wanted:
            self.holding.close()
            self.holding = None


sleep_blocker = SleepBlocker()


def is_on_duty() -> bool:
    """Returns whether this computer must be kept awake during play. A server on the internet never sleeps."""
    return bool(settings.RUN_KEY) and not is_on_the_internet()


def keep_awake_during_play() -> None:
    if is_on_duty():
        threading.Thread(target=_keep_looking, daemon=True, name="awake").start()


def _keep_looking() -> None:
    while True:
        try:
            sleep_blocker.look(time.monotonic())
        except DatabaseError as error:
            logger.info("Could not look for live matches: %s", error)
        finally:
            connection.close()
        time.sleep(LOOK_SECONDS)
