"""Puts judges' requests first, and one after another rather than interleaved.

Each SQLite call gives up Python's lock, and has to win it back from any busy thread. Interleaved, a few entries that
arrive together all finish late; in turn, and with the rest standing by, each finishes as soon as it can. For the
same reason the public stands by for the desk.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import connection

from tournament.server.lanes import Lane, lane_of

MAX_TURN_SECONDS = 0.05
PATIENCE_SECONDS = 0.25
MAX_DESK_SECONDS = 0.75  # after it, an organizer's long work goes on beside the public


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
        self.at_the_desk: dict[int, float] = {}  # by thread, until when the public stands by for it

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        lane = lane_of(environ)
        with ExitStack() as stack:
            if lane is Lane.JUDGES:
                stack.enter_context(self._turn())
            else:
                stack.enter_context(self._giving_way(lambda: self.taken_until, self.patience))
            if lane is Lane.DESK:
                stack.enter_context(self._before_the_public())
            elif lane in (Lane.PUBLIC, Lane.SERIES, Lane.DOWNLOADS):
                stack.enter_context(
                    self._giving_way(lambda: max(self.at_the_desk.values(), default=0), MAX_DESK_SECONDS)
                )
            return self.application(environ, start_response)

    @contextmanager
    def _before_the_public(self) -> Iterator[None]:
        with self.turn_ended:
            self.at_the_desk[threading.get_ident()] = time.monotonic() + MAX_DESK_SECONDS
        try:
            yield
        finally:
            with self.turn_ended:
                del self.at_the_desk[threading.get_ident()]
                self.turn_ended.notify_all()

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
    def _giving_way(self, until: Callable[[], float], patience: float) -> Iterator[None]:
        """Makes a request stand by for others, for at most `patience` in all.

        A thread cannot be paused from outside, so it looks for them as it starts, and at each query.
        """
        patience -= self._stand_by(until, patience)

        def after_others(execute: Callable[..., Any], *query: Any) -> Any:
            nonlocal patience
            if not connection.in_atomic_block:  # or they would be waiting for this one's lock
                patience -= self._stand_by(until, patience)
            return execute(*query)

        with connection.execute_wrapper(after_others):
            yield

    def _stand_by(self, until: Callable[[], float], most: float) -> float:
        """Returns for how long."""
        started = time.monotonic()
        with self.turn_ended:
            while (left := min(until(), started + most) - time.monotonic()) > 0:
                self.turn_ended.wait(left)
        return time.monotonic() - started
