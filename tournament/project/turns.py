"""Puts judges' requests first, and one after another rather than interleaved.

Each SQLite call gives up Python's lock, and has to win it back from any busy thread. Interleaved, a few entries that
arrive together all finish late; in turn, and with the rest standing by, each finishes as soon as it can.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import connection

from tournament.project.lanes import Lane, lane_of

MAX_TURN_SECONDS = 0.05
PATIENCE_SECONDS = 0.25


class TakingTurns:
    def __init__(
        self,
        application: WSGIApplication,
        longest_turn: float = MAX_TURN_SECONDS,
        patience: float = PATIENCE_SECONDS,
    ) -> None:
        self.application = application
        self.longest_turn = longest_turn  # after it, a slow request goes on beside the others
        self.patience = patience  # how long any other request stands by in all, so that judges cannot starve it
        self.turn_ended = threading.Condition()
        self.taken_until = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._turn() if lane_of(environ) is Lane.JUDGES else self._giving_way():
            return self.application(environ, start_response)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self.turn_ended:
            while (left := self.taken_until - time.monotonic()) > 0:
                self.turn_ended.wait(left)
            own_turn = self.taken_until = time.monotonic() + self.longest_turn
        try:
            yield
        finally:
            with self.turn_ended:
                if self.taken_until == own_turn:
                    self.taken_until = 0.0
                    self.turn_ended.notify_all()

    @contextmanager
    def _giving_way(self) -> Iterator[None]:
        """Makes a request stand by for judges.

        A thread cannot be paused from outside, so it looks for a judge as it starts, and at each query.
        """
        patience = self.patience - self._stand_by(self.patience)

        def after_judges(execute: Callable[..., Any], *query: Any) -> Any:
            nonlocal patience
            if not connection.in_atomic_block:  # or the judge would be waiting for this one's lock
                patience -= self._stand_by(patience)
            return execute(*query)

        with connection.execute_wrapper(after_judges):
            yield

    def _stand_by(self, most: float) -> float:
        """Returns for how long."""
        started = time.monotonic()
        with self.turn_ended:
            while (left := min(self.taken_until, started + most) - time.monotonic()) > 0:
                self.turn_ended.wait(left)
        return time.monotonic() - started
