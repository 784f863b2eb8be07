"""Answers the public's polls before Django sees them, so that a crowd does not slow the judges.

A poll is a GET under /t/ whose query ends in `rev=N`. Django is asked about each fragment at most once a second, by
one thread. Only replies marked public are kept, and nothing here is the only copy of anything.
"""

import gzip
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

FRESH_SECONDS = 1.0
MOST_FRAGMENTS = 2048
NO_CONTENT = "204 No Content"

Headers = list[tuple[str, str]]
Key = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Fragment:
    revision: str
    headers: Headers
    gzipped: bytes  # empty while every viewer has been up to date, since nothing was rendered
    checked_at: float

    def is_news_to(self, seen: str) -> bool:
        """A page loaded since the fragment was rendered must not go back. Far ahead, the data was restored."""
        return seen != self.revision and not (len(seen) < 19 and 0 < int(seen) - int(self.revision) < 1000)


class LiveCache:
    def __init__(self, application: WSGIApplication, clock: Callable[[], float] = time.monotonic) -> None:
        self.application = application
        self.clock = clock
        self.fragments: dict[Key, Fragment] = {}
        self.lock = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        query, marker, seen = environ.get("QUERY_STRING", "").rpartition("&rev=")
        path = environ.get("PATH_INFO", "")
        if not (marker and seen.isdecimal() and path.startswith("/t/") and environ["REQUEST_METHOD"] == "GET"):
            return self.application(environ, start_response)
        key = (path, query)
        fragment = self.fragments.get(key)
        if fragment is None or (not fragment.gzipped and fragment.is_news_to(seen)) or self._claim_check(key, fragment):
            known = fragment.revision if fragment and fragment.gzipped else seen
            status, headers, body = self._ask(environ, f"{query}&rev={known}")
            fragment = self._keep(key, fragment, status, headers, body)
            if fragment is None:
                start_response(status, headers)
                return [body]
        if not fragment.is_news_to(seen):
            start_response(NO_CONTENT, [("Cache-Control", "no-store")])
            return []
        if "gzip" not in environ.get("HTTP_ACCEPT_ENCODING", ""):
            start_response("200 OK", fragment.headers)
            return [gzip.decompress(fragment.gzipped)]
        start_response("200 OK", [*fragment.headers, ("Content-Encoding", "gzip")])
        return [fragment.gzipped]

    def _claim_check(self, key: Key, fragment: Fragment) -> bool:
        """True for the one caller that should ask Django whether a fragment has changed."""
        if self.clock() - fragment.checked_at < FRESH_SECONDS:
            return False
        with self.lock:
            if self.fragments.get(key, fragment) is not fragment:
                return False
            self.fragments[key] = replace(fragment, checked_at=self.clock())
            return True

    def _ask(self, environ: WSGIEnvironment, query: str) -> tuple[str, Headers, bytes]:
        reply: list[Any] = []

        def note_reply(status: str, headers: Headers, _error: Any = None) -> Any:
            reply[:] = status, headers

        chunks = self.application({**environ, "QUERY_STRING": query, "HTTP_ACCEPT_ENCODING": ""}, note_reply)
        try:
            body = b"".join(chunks)
        finally:
            getattr(chunks, "close", lambda: None)()
        return reply[0], reply[1], body

    def _keep(self, key: Key, old: Fragment | None, status: str, headers: Headers, body: bytes) -> Fragment | None:
        named = dict(headers)
        with self.lock:
            self.fragments.pop(key, None)
            if not named.get("Cache-Control", "").startswith("public") or "Set-Cookie" in named:
                return None
            if status != NO_CONTENT:
                kept = [(name, value) for name, value in headers if name != "Content-Length"]
                fragment = Fragment(named["X-Revision"], kept, gzip.compress(body, 5), self.clock())
            elif old and old.gzipped:
                fragment = replace(old, checked_at=self.clock())
            else:
                fragment = Fragment(named["X-Revision"], [], b"", self.clock())
            self.fragments[key] = fragment
            if len(self.fragments) > MOST_FRAGMENTS:
                del self.fragments[next(iter(self.fragments))]
            return fragment
