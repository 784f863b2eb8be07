"""Reads a request's body without holding a thread, and gives up on a sender who has stopped."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

MAX_PAUSE_SECONDS = 20
MIN_BYTES_A_SECOND = 4096  # or a byte now and then would keep a connection for ever
KEPT_IN_MEMORY = 64 * 1024
MAX_ON_DISK = 512 * 1024 * 1024  # for all uploads together, since nobody has been identified yet

Receive = Callable[[], Awaitable[Mapping[str, Any]]]


class Abandoned(Exception):
    """Reports a sender who has left, or is too slow."""


class NoRoom(Exception):
    pass


class BodyReader:
    """Reads the request bodies of one event loop, and bounds the disk that they take together."""

    def __init__(self) -> None:
        self.on_disk: dict[IO[bytes], int] = {}

    @contextmanager
    def spool(self) -> Iterator[IO[bytes]]:
        file = SpooledTemporaryFile(KEPT_IN_MEMORY)  # noqa: SIM115 (closing it fails on a full disk)
        try:
            yield file
        finally:
            self.on_disk.pop(file, None)
            with suppress(OSError):
                file.close()

    async def read(self, receive: Receive, file: IO[bytes], limit: float) -> int:
        """Returns its length, and stops early once that is past `limit`. With no limit, only the disk bounds it."""
        clock = asyncio.get_running_loop().time
        started, length = clock(), 0
        while length <= limit:
            deadline = min(clock(), started + length / MIN_BYTES_A_SECOND) + MAX_PAUSE_SECONDS
            message = await _next_message(receive, deadline)
            length += self._keep(file, message.get("body", b""), is_counted=math.isfinite(limit))
            if not message.get("more_body"):
                break
        return length

    def _keep(self, file: IO[bytes], piece: bytes, *, is_counted: bool) -> int:
        if is_counted and (length := file.tell() + len(piece)) > KEPT_IN_MEMORY:
            self.on_disk[file] = length
            if sum(self.on_disk.values()) > MAX_ON_DISK:
                raise NoRoom
        try:
            file.write(piece)
            file.flush()
        except OSError as error:
            raise NoRoom from error
        return len(piece)


async def _next_message(receive: Receive, deadline: float) -> Mapping[str, Any]:
    try:
        async with asyncio.timeout_at(deadline):
            message = await receive()
    except TimeoutError as error:
        raise Abandoned from error
    if message["type"] == "http.disconnect":
        raise Abandoned
    return message
