"""Answers the public's polls before Django sees them, so that a crowd does not slow the judges.

A poll is a GET under /t/ whose query ends in `rev=N`. Django is asked about each fragment at most once a second, by
one thread, and less often while its tournament's revision stands. Only replies marked public are kept, and nothing
here is the only copy of anything.
"""

import gzip
import math
import threading
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.apps import apps
from django.db import Error as DatabaseError

from tournament.server.replies import Headers, Reply, reply_of

FRESH_SECONDS = 1.0
MAX_UNASKED_SECONDS = 10.0  # only Django notices when time has changed a match's status
MAX_FRAGMENTS = 2048
NO_CONTENT = "204 No Content"

Key = tuple[str, str]  # the path, and the query without the revision
Revisions = Mapping[str, Mapping[str, object]]  # by slug, and then by the name of the column


class Poll(NamedTuple):
    key: Key
    seen: str
    takes_gzip: bool


def poll_in(environ: WSGIEnvironment) -> Poll | None:
    query, marker, seen = environ.get("QUERY_STRING", "").rpartition("&rev=")
    path = environ.get("PATH_INFO", "")
    if not (marker and seen.isdecimal() and path.startswith("/t/") and environ["REQUEST_METHOD"] == "GET"):
        return None
    return Poll((path, query), seen, "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""))


def stored_revisions(slugs: Collection[str]) -> Revisions:
    """Returns those of the tournaments that are public, or none if the database fails: Django then answers for it."""
    tournaments = apps.get_model("tournament", "Tournament")  # this module is imported before Django is set up
    rows = tournaments.objects.filter(slug__in=slugs, is_public=True).order_by()
    try:
        return {row["slug"]: row for row in rows.values("slug", "revision", "outline_revision")}
    except DatabaseError:
        return {}


@dataclass(frozen=True, slots=True)
class Fragment:
    revision: str
    headers: Headers
    gzipped: bytes  # empty while every viewer has been up to date, since nothing was rendered
    follows: str  # the tournament's column that has its revision, if one has
    asked_at: float  # of Django
    checked_at: float
    claimed_at: float = -math.inf  # when a thread last set out to check it

    def is_newer_than(self, seen: str) -> bool:
        """Returns whether a viewer needs this fragment.

        A page loaded since it was rendered must not go back, unless it is so far ahead that the data must have been
        restored.
        """
        return seen != self.revision and not (len(seen) < 19 and 0 < int(seen) - int(self.revision) < 1000)

    def can_answer(self, poll: Poll) -> bool:
        return bool(self.gzipped) or not self.is_newer_than(poll.seen)

    def reply_to(self, poll: Poll) -> Reply:
        if not self.is_newer_than(poll.seen):
            return Reply(NO_CONTENT, [("Cache-Control", "no-store")])
        if not poll.takes_gzip:
            return Reply("200 OK", self.headers, gzip.decompress(self.gzipped))
        return Reply("200 OK", [*self.headers, ("Content-Encoding", "gzip")], self.gzipped)


class LiveCache:
    def __init__(self, application: WSGIApplication, clock: Callable[[], float] = time.monotonic) -> None:
        self.application = application
        self.clock = clock
        self.renewed_at = -math.inf
        self.renewing = threading.Lock()
        self.fragments: dict[Key, Fragment] = {}
        self.lock = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        poll = poll_in(environ)
        if poll is None:
            return self.application(environ, start_response)
        reply = self._answer(poll, environ)
        start_response(reply.status, reply.headers)
        return [reply.body]

    def recall(self, poll: Poll, seconds: float = FRESH_SECONDS) -> Reply | None:
        """Returns the answer to a poll, if it was checked within so many seconds. It never waits."""
        fragment = self.fragments.get(poll.key)
        is_at_hand = fragment and fragment.can_answer(poll) and self.clock() - fragment.checked_at < seconds
        return fragment.reply_to(poll) if fragment and is_at_hand else None

    def _answer(self, poll: Poll, environ: WSGIEnvironment) -> Reply:
        if poll.key in self.fragments and not self.recall(poll):
            self._renew_unchanged()
        fragment = self.fragments.get(poll.key)
        if fragment and fragment.can_answer(poll) and not self._claim_check(poll.key, fragment):
            return fragment.reply_to(poll)
        known = fragment.revision if fragment and fragment.gzipped else poll.seen
        asked = {**environ, "QUERY_STRING": f"{poll.key[1]}&rev={known}", "HTTP_ACCEPT_ENCODING": ""}
        reply = reply_of(self.application, asked).whole()
        fragment = self._keep(poll.key, fragment, reply.status, reply.headers, reply.body)
        return fragment.reply_to(poll) if fragment else reply

    def _renew_unchanged(self) -> None:
        """Checks the fragments of all tournaments in one query, where Django would take a request for each."""
        with self.renewing:
            now = self.clock()
            if now - self.renewed_at < FRESH_SECONDS:
                return
            self.renewed_at = now
            with self.lock:
                recent = self.fragments.items()
                kept = {key: each for key, each in recent if each.follows and now - each.asked_at < MAX_UNASKED_SECONDS}
            stored = stored_revisions({_slug_in(key) for key in kept}) if kept else {}
            with self.lock:
                for key, fragment in kept.items():
                    revision = stored.get(_slug_in(key), {}).get(fragment.follows)
                    if self.fragments.get(key) is fragment and str(revision) == fragment.revision:
                        self.fragments[key] = replace(fragment, checked_at=now)

    def _claim_check(self, key: Key, fragment: Fragment) -> bool:
        """Returns true for the one caller that should ask Django whether a fragment has changed."""
        if self.clock() - max(fragment.checked_at, fragment.claimed_at) < FRESH_SECONDS:
            return False
        with self.lock:
            if self.fragments.get(key, fragment) is not fragment:
                return False
            self.fragments[key] = replace(fragment, claimed_at=self.clock())
            return True

    def _keep(self, key: Key, old: Fragment | None, status: str, headers: Headers, body: bytes) -> Fragment | None:
        named, now = dict(headers), self.clock()
        follows = named.get("X-Follows", "")
        with self.lock:
            self.fragments.pop(key, None)
            if not named.get("Cache-Control", "").startswith("public") or "Set-Cookie" in named:
                return None
            if status != NO_CONTENT:
                kept = [(name, value) for name, value in headers if name != "Content-Length"]
                fragment = Fragment(named["X-Revision"], kept, gzip.compress(body, 5), follows, now, now)
            elif old and old.gzipped:
                fragment = replace(old, asked_at=now, checked_at=now)
            else:
                fragment = Fragment(named["X-Revision"], [], b"", follows, now, now)
            self.fragments[key] = fragment
            if len(self.fragments) > MAX_FRAGMENTS:
                del self.fragments[next(iter(self.fragments))]
            return fragment


def _slug_in(key: Key) -> str:
    return key[0].split("/")[2]
