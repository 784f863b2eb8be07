"""Sets how long a thread may keep Python's lock while another wants it.

Reading from SQLite gives the lock up at each column. Beside long work, an entry would wait the usual 5 ms hundreds of
times. But a short wait at all times lets a crowd's polls cut into every entry. So it is short only during long work.
On PostgreSQL nothing stands by for an entry, which must win the lock back after each query, so the wait is never long.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

SHORT_SECONDS = 0.001 if sys.platform == "win32" else 0.0001  # Windows cannot wait less
POSTGRESQL_SECONDS = max(0.0005, SHORT_SECONDS)


class Switching:
    """Counts one event loop's long requests, and shortens the wait while there are any."""

    def __init__(self, usual_seconds: float | None = None) -> None:
        self.usual_seconds = usual_seconds or sys.getswitchinterval()
        self.long_jobs = 0
        self._count(0)

    @contextmanager
    def often(self) -> Iterator[None]:
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def _count(self, change: int) -> None:
        self.long_jobs += change
        sys.setswitchinterval(SHORT_SECONDS if self.long_jobs else self.usual_seconds)
