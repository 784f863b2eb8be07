"""Calls a WSGI application, and gives its answer as a value."""

from collections.abc import Generator, Iterable
from typing import Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

PIECE_BYTES = 128 * 1024  # a tap's bytes wait behind one piece for each download that is under way

Headers = list[tuple[str, str]]
Pieces = Generator[bytes, None, None]


class Reply(NamedTuple):
    status: str
    headers: Headers
    body: bytes = b""
    rest: Pieces | None = None  # of a long body. Whoever holds it must close it

    def whole(self) -> "Reply":
        return Reply(self.status, self.headers, self.body + b"".join(self.rest or ()))


def reply_of(application: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    started: list[Any] = []

    def note_start(status: str, headers: Headers, _error: Any = None) -> Any:
        started[:] = status, headers

    pieces = _pieces(application(environ, note_start))
    first = next(pieces)
    if len(first) >= PIECE_BYTES:
        return Reply(started[0], started[1], first, pieces)
    pieces.close()
    return Reply(started[0], started[1], first)


def _pieces(chunks: Iterable[bytes]) -> Pieces:
    """Joins chunks into pieces. Only the last is shorter than `PIECE_BYTES`."""
    try:
        piece = bytearray()
        for chunk in chunks:
            piece += chunk
            if len(piece) >= PIECE_BYTES:
                yield bytes(piece)
                piece.clear()
        yield bytes(piece)
    finally:
        getattr(chunks, "close", lambda: None)()
