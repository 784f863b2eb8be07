"""Publishing for the site. The command does it, in a process of its own that gives way to the judges'.

A job is a folder in the data folder, with the zip and a line for each thing that the command said. So any worker can
tell how it is going.
"""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock, Timeout

from tournament.core.errors import Conflict, Unavailable
from tournament.core.services.copies import copies_folder, folder_of
from tournament.models import Series
from tournament.pages.publishing.selectors.contents import revisions_of
from tournament.pages.publishing.selectors.publication import Event, Publication

KEPT_SECONDS = 3600
NICENESS = 10
GLANCE_SECONDS = 0.01
_LOG, _ZIP, _RUNNING = "log", "copy.zip", "running"


@dataclass(frozen=True, slots=True)
class Job:
    began: datetime
    is_running: bool
    percent: int
    file: Path | None  # once it is whole
    failure: str
    choices: dict[str, Any]  # as the form had them
    is_outdated: bool


def job_of(event: Event) -> Job | None:
    """Its latest, for an hour."""
    _remove_expired()
    folder = folder_of(event)
    try:
        is_running = _is_held(folder / _RUNNING) if folder.is_dir() else False  # first: the log is whole once it is not
        lines = (folder / _LOG).read_bytes().split(b"\n")[:-1]
    except FileNotFoundError:
        return None
    said: dict[str, Any] = {}
    for line in lines:
        with suppress(ValueError, TypeError):  # a full disk may have cut it
            said |= json.loads(line)
    is_whole = "files" in said and not is_running
    failure = "" if is_running or is_whole else said.get("message") or _("Publishing was interrupted. Try again.")
    return Job(
        began=datetime.fromtimestamp(said.get("began", 0), UTC),
        is_running=is_running,
        percent=said.get("percent", 0),
        file=folder / _ZIP if is_whole else None,
        failure=failure,
        choices=said.get("choices", {}),
        is_outdated=said.get("revisions") != revisions_of(event),
    )


def start_job(publication: Publication) -> threading.Thread:
    """One at a time in the whole site. The thread ends when the job does."""
    _remove_expired()
    folder, locks = folder_of(publication.event), []
    choices = {"language": publication.language, "address": publication.address, "keep": publication.kept}
    first_line = json.dumps({"began": time.time(), "choices": choices, "revisions": revisions_of(publication.event)})
    try:
        locks.append(_take(copies_folder() / "lock"))
        shutil.rmtree(folder, ignore_errors=True)
        locks.append(_take(folder / _RUNNING))
        (folder / _LOG).write_bytes(first_line.encode() + b"\n")
        process = _start_command(publication, folder / _ZIP)
    except OSError as error:
        _release(locks)
        if isinstance(error, Timeout):
            raise Conflict("already_publishing", _("Another copy is being made. Try again in a minute.")) from error
        message = _("The folder %(folder)s cannot be written to (%(reason)s).")
        raise Unavailable("unwritable", message % {"folder": folder, "reason": error.strerror}) from error
    watcher = threading.Thread(target=_watch, args=(process, folder, locks), daemon=True)
    watcher.start()
    return watcher


def finished_zip(publication: Publication) -> Path:
    """Starts a job and waits for it."""
    start_job(publication).join()
    job = job_of(publication.event)
    if job and job.file:
        return job.file
    raise Unavailable(
        "not_published", job.failure if job and job.failure else _("Publishing was interrupted. Try again.")
    )


def _start_command(publication: Publication, file: Path) -> "subprocess.Popen[bytes]":
    event = publication.event
    options = ["--zip", "--json", f"--language={publication.language}", f"--address={publication.address}"]
    options += [f"--keep={each}" for each in publication.kept]
    options += ["--series"] if isinstance(event, Series) else []
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "TANTEO_LANGUAGE": get_language() or settings.LANGUAGE_CODE,  # of its refusals
    }
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "django", "publish", *options, "--", event.slug, str(file)],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,  # if the server is killed, its next line fails, and so it ends too
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
    return process


def _watch(process: "subprocess.Popen[bytes]", folder: Path, locks: list[BaseFileLock]) -> None:
    try:
        with process, suppress(OSError), (folder / _LOG).open("ab", buffering=0) as log:
            for line in process.stdout or ():
                log.write(line)
    finally:
        _release(locks)
    expiry = threading.Timer(KEPT_SECONDS + 1, _remove_expired)
    expiry.daemon = True
    expiry.start()


def _remove_expired() -> None:
    for log in copies_folder().glob(f"*/{_LOG}"):
        with suppress(OSError):
            if time.time() - log.stat().st_mtime > KEPT_SECONDS:
                shutil.rmtree(log.parent)


def _take(file: Path, patience: float = 0.5) -> BaseFileLock:
    """A lock dies with its process. It waits a moment, since whoever looks at one holds it for that long."""
    file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(file, thread_local=False)
    lock.acquire(timeout=patience, poll_interval=GLANCE_SECONDS)
    return lock


def _is_held(file: Path) -> bool:
    try:
        _take(file, GLANCE_SECONDS).release()
    except Timeout:
        return True
    return False


def _release(locks: list[BaseFileLock]) -> None:
    for lock in locks:
        lock.release()
