"""Puts an event loop before the WSGI site, since a loop waits for free where a thread would not.

It reads bodies, answers the polls that the cache can, and hands the rest to the threads of their lane. Django itself
stays under WSGI, where it is ten times as fast.
"""

import asyncio
import io
import json
import sys
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from django.utils.translation import gettext as _

from tournament.server.bodies import Abandoned, BodyReader, NoRoom, Receive
from tournament.server.lanes import THREADS, Lane, lane_of
from tournament.server.limits import largest_body
from tournament.server.live_cache import Key, LiveCache, Poll, poll_in
from tournament.server.replies import Reply, reply_of

BEHIND_AFTER_SECONDS = 1.0
MAX_DRAWING_SECONDS = 60  # its tournament may have been made private since
POLL_LESS = ("Retry-After", "10")
MAX_QUEUE_SECONDS = 60  # whoever asked has gone by then
REPLIES_A_CONNECTION = 20  # on average, where there are several workers
CLOSE = ("Connection", "close")
TIMED_OUT = Reply("408 Request Timeout", [CLOSE])

Send = Callable[[Mapping[str, Any]], Awaitable[None]]


class Front:
    """Serves the WSGI site as an ASGI application."""

    def __init__(self, site: LiveCache, workers: int = 1) -> None:
        self.site, self.workers, self.replies = site, workers, count(1)
        self.lanes = {lane: ThreadPoolExecutor(threads, lane.value) for lane, threads in THREADS.items()}
        self.bodies = BodyReader()
        self.checks: dict[Key, tuple[asyncio.Task[Reply], float]] = {}  # each with the time at which it is late

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
            with self.bodies.spool() as body:
                await self._send(await self._answer_once_read(environ, receive, body), send)
        elif poll := poll_in(environ):
            await self._send(self.site.recall(poll) or await self._answer_poll(poll, environ), send)
        else:
            await self._send(await self._answer(environ), send)

    async def _answer_once_read(self, environ: WSGIEnvironment, receive: Receive, body: IO[bytes]) -> Reply:
        """Reads a request's body, and answers it.

        A body that is too large goes on unread, for the site to refuse by its length.
        """
        limit = largest_body(environ)
        is_chunked = environ.pop("HTTP_TRANSFER_ENCODING", None)
        if is_chunked or int(environ["CONTENT_LENGTH"]) <= limit:
            try:
                environ["CONTENT_LENGTH"] = str(await self.bodies.read(receive, body, limit))
            except Abandoned:
                return TIMED_OUT
            except NoRoom:
                return _busy()
        body.seek(0)
        return await self._answer(environ | {"wsgi.input": body})

    async def _answer_poll(self, poll: Poll, environ: WSGIEnvironment) -> Reply:
        """Asks the site about a fragment once, however many viewers poll it.

        If that is slow, they get its last drawing.
        """
        now = asyncio.get_running_loop().time()
        if poll.key in self.checks:
            last = self.site.recall(poll, MAX_DRAWING_SECONDS)
            if last is None:  # a crowd that arrives together must not fill the lane with one question
                await asyncio.wait([self.checks[poll.key][0]], timeout=MAX_QUEUE_SECONDS)
                return self.site.recall(poll, MAX_DRAWING_SECONDS) or await self._answer(environ)
            return _asking_to_poll_less(last) if now > self.checks[poll.key][1] else last
        check = asyncio.create_task(self._answer(environ))
        self.checks[poll.key] = check, now + BEHIND_AFTER_SECONDS
        check.add_done_callback(lambda _check: self.checks.pop(poll.key))
        await asyncio.wait([check], timeout=BEHIND_AFTER_SECONDS)
        if not check.done() and (last := self.site.recall(poll, MAX_DRAWING_SECONDS)):
            return _asking_to_poll_less(last)
        return await check

    async def _answer(self, environ: WSGIEnvironment) -> Reply:
        job = self.lanes[lane_of(environ)].submit(reply_of, self.site, environ)
        answer = asyncio.wrap_future(job)
        await asyncio.wait([answer], timeout=MAX_QUEUE_SECONDS)
        return _busy() if job.cancel() else await answer

    async def _send(self, reply: Reply, send: Send) -> None:
        # A connection stays with its worker, so one that is started again would never get its share back.
        if self.workers > 1 and next(self.replies) % REPLIES_A_CONNECTION == 0:
            reply = reply._replace(headers=[*reply.headers, CLOSE])
        headers = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in reply.headers]
        await send({"type": "http.response.start", "status": int(reply.status[:3]), "headers": headers})
        piece = reply.body
        if reply.rest:
            in_thread, files = asyncio.get_running_loop().run_in_executor, self.lanes[Lane.FILES]
            try:
                while piece:
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
                    piece = await in_thread(files, next, reply.rest, b"")
            finally:
                files.submit(reply.rest.close)
        await send({"type": "http.response.body", "body": piece})


def _environ(scope: Mapping[str, Any]) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # it could pass for the one with hyphens that a proxy sets
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        text, between = value.decode("latin-1"), "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + between + text if key in environ and key.startswith("HTTP_") else text
    return environ


def _asking_to_poll_less(reply: Reply) -> Reply:
    return reply._replace(headers=[*reply.headers, POLL_LESS])


def _busy() -> Reply:
    error = {"code": "server_busy", "message": _("The server is too busy. Nothing was saved: try again.")}
    body = json.dumps(error, ensure_ascii=False).encode()
    return Reply("503 Service Unavailable", [("Content-Type", "application/json; charset=utf-8"), POLL_LESS], body)
