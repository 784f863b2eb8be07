"""Starts, watches and stops the site for the launcher.

The site is a process apart, and goes on if the launcher is killed.
"""

import os
import subprocess
import sys
from contextlib import closing, suppress
from enum import Enum, auto
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from tournament.core import runs
from tournament.server.folders import SQLITE_FILE
from tournament.server.launcher.words import LANGUAGE
from tournament.server.ports import is_free

# Windows keeps whole ranges for virtual machines, so the last ones are far off.
PORTS = (*range(8000, 8010), 8400, 8800, 18000, 28000)
ANSWER_SECONDS = 1
SHOWN_CHARACTERS = 600

if sys.platform == "win32":
    _PYTHON = str(Path(sys.executable).with_name("python.exe"))  # with a hidden console, which its children share
    _NO_WINDOW = subprocess.CREATE_NO_WINDOW
else:
    _PYTHON, _NO_WINDOW = sys.executable, 0


class SiteState(Enum):
    STARTING = auto()
    RUNNING = auto()
    WAITING = auto()  # another program has the data
    STOPPING = auto()
    STOPPED = auto()
    RESTORING = auto()
    FAILED = auto()


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.errors_file = folder / "errors.log"
        self.run: runs.Run | None = None  # once it has answered
        self._process: subprocess.Popen[bytes] | None = None
        self._task = SiteState.STARTING

    def start(self) -> None:
        """Starts the site, on the port of last time if it can, since printed codes name it."""
        self.run, self._process, self._task = None, None, SiteState.STARTING
        if self.is_in_use():
            return
        host, last = os.environ.get("TANTEO_HOST", "0.0.0.0"), runs.latest(self.folder)
        port = next((port for port in (*([last.port] if last else []), *PORTS) if is_free(host, port)), PORTS[0])
        self._begin("serve", "--host", host, "--port", str(port), "--no-browser")

    def stop(self) -> None:
        self._task = SiteState.STOPPING

    def restore(self, backup: str) -> None:
        """Restores a backup over data too damaged to serve. The site starts when that is done."""
        self._task = SiteState.RESTORING
        self._begin("restore", backup)

    def look(self) -> SiteState:
        """Returns the site's state and takes the next step, so call it often, from one thread."""
        status = self._process.poll() if self._process else 0
        if status is not None and not self.is_in_use():
            if self._task is SiteState.STOPPING:
                return SiteState.STOPPED
            if status:
                return SiteState.FAILED
            if self._task is SiteState.STARTING and self.run:
                return SiteState.STOPPED
            self.start()
        if self._task is SiteState.STOPPING:
            runs.order_stop(self.folder)  # again each time: a site that was still starting has dropped it
        elif self._task is SiteState.STARTING:
            self.run = self.run or self.answering()
            return SiteState.RUNNING if self.run else SiteState.STARTING if self._is_own() else SiteState.WAITING
        return self._task

    def answering(self) -> runs.Run | None:
        """Returns the run that serves this data, if it answers. Another program on its port would not know its key."""
        run = runs.latest(self.folder)
        if run is None:
            return None
        with (
            suppress(OSError, HTTPException),
            closing(HTTPConnection(urlsplit(run.address).netloc, timeout=ANSWER_SECONDS)) as connection,
        ):
            connection.request("HEAD", run.first_step)
            reply = connection.getresponse()
            is_ours = reply.status == HTTPStatus.FOUND and reply.getheader(runs.HEADER)
            return run if is_ours else None
        return None

    def is_in_use(self) -> bool:
        try:
            with FileLock(self.folder / f"{SQLITE_FILE}.lock", timeout=0):
                return False
        except Timeout:
            return True

    def errors(self) -> str:
        with suppress(OSError):
            return self.errors_file.read_text(encoding="utf-8", errors="replace").strip()[-SHOWN_CHARACTERS:]
        return ""

    def _is_own(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def _begin(self, *command: str) -> None:
        """Starts a command. What it prints is dropped, since that has the link which sets the first password."""
        with suppress(OSError):
            self.errors_file.replace(self.folder / "errors.earlier.log")
        # The window shows one laptop's site, whatever a terminal's variables say.
        environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        with self.errors_file.open("wb") as errors:
            self._process = subprocess.Popen(
                [_PYTHON, "-X", "utf8", "-m", "tournament.project", *command],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env=environment
                | {"TANTEO_LANGUAGE": LANGUAGE, "TANTEO_DATA": str(self.folder), runs.WINDOW_VARIABLE: "1"},
                creationflags=_NO_WINDOW,
            )
