"""Lets short requests run one after another rather than interleaved.

Each SQLite call gives up Python's lock, and getting it back from a busy thread takes milliseconds. Interleaved, a few
entries that arrive together all finish late; in turn, each finishes as soon as it can.
"""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

LONGEST_TURN_SECONDS = 0.05


class TakingTurns:
    def __init__(self, application: WSGIApplication, longest_turn: float = LONGEST_TURN_SECONDS) -> None:
        self.application = application
        self.longest_turn = longest_turn  # after it, a slow request goes on beside the others
        self.turn_ended = threading.Condition()
        self.taken_until = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self.turn_ended:
            while (left := self.taken_until - time.monotonic()) > 0:
                self.turn_ended.wait(left)
            own_turn = self.taken_until = time.monotonic() + self.longest_turn
        try:
            return self.application(environ, start_response)
        finally:
            with self.turn_ended:
                if self.taken_until == own_turn:
                    self.taken_until = 0.0
                    self.turn_ended.notify()
