"""Looks after the site on a thread of its own, so that the window never freezes."""

import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from tournament.server.launcher.site import Site, SiteState

LOOK_SECONDS = 0.3


def knock_file(site: Site) -> Path:
    """Returns the file that a second double click leaves for the window that is open already."""
    return site.folder / "launcher.knock"


class SiteController:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.state = SiteState.STARTING
        self.reason = ""  # of a failure
        self.knocks = 0
        self._wishes: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._page: str | None = None  # to open once the site answers

    def start(self) -> None:
        self._wishes.put(self.site.start)
        self.open()

    def open(self, page: str = "") -> None:
        self._wishes.put(lambda: setattr(self, "_page", page))

    def stop(self) -> None:
        self._wishes.put(self.site.stop)

    def restore(self, backup: str) -> None:
        self._wishes.put(lambda: self.site.restore(backup))
        self.open()

    def keep(self) -> None:
        """Returns once there is no more to do."""
        while self.state is not SiteState.STOPPED:
            try:
                self._step()
            except OSError as error:  # the data folder is full, or cannot be written
                self.reason, self.state = str(error), SiteState.FAILED
                self._wishes.put(self._wishes.get())

    def _step(self) -> None:
        with suppress(Empty):
            self._wishes.get(timeout=LOOK_SECONDS)()
        with suppress(FileNotFoundError):
            knock_file(self.site).unlink()
            self.knocks += 1
            if self.state is SiteState.FAILED:  # the one who knocks may be a version that can open this data
                self.state = SiteState.STOPPED
                return
        state = self.site.look()
        if state is SiteState.RUNNING and self.site.run and self._page is not None:
            webbrowser.open(self.site.run.address + self.site.run.first_step + self._page)
            self._page = None
        self.reason, self.state = self.site.errors() if state is SiteState.FAILED else "", state
