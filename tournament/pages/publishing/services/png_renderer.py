"""Renders a copy's pictures while its pages are drawn. Each has a process of its own, so they use another core."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from tournament.pages.sharing.drawing.rendering import as_png

AT_ONCE = 2


class PngRenderer:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(AT_ONCE)
        self._by_drawing: dict[str, Future[bytes]] = {}  # several addresses can show one picture
        self._begun: deque[tuple[str, Future[bytes]]] = deque()

    def begin(self, name: str, svg: str) -> None:
        if svg not in self._by_drawing:
            self._by_drawing[svg] = self._threads.submit(as_png, svg)
        self._begun.append((name, self._by_drawing[svg]))

    def ready(self) -> Iterator[tuple[str, bytes]]:
        while self._begun and self._begun[0][1].done():
            yield self._next()

    def rest(self) -> Iterator[tuple[str, bytes]]:
        while self._begun:
            yield self._next()

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _next(self) -> tuple[str, bytes]:
        name, picture = self._begun.popleft()
        return name, picture.result()
