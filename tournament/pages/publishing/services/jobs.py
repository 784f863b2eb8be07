"""Publishes for the site's pages and its API, in a process of its own that gives way to the judges'.

A job is a folder in the data folder, with the zip and a log of its progress and outcome. So any worker can
tell how it is going.
"""

import json
import logging
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.utils import translation
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock, Timeout

from tournament.core.commands import output_file
from tournament.core.errors import Conflict, Problem, Unavailable
from tournament.core.processes import run_with_django
from tournament.core.services.copies import copies_folder, folder_of
from tournament.pages.publishing.selectors.contents import revisions_of
from tournament.pages.publishing.selectors.publication import Event, Publication
from tournament.pages.publishing.services.writing import publish_to_zip
from tournament.processes import Limits, ProcessFailed

KEPT_SECONDS = 3600
LIMITS = Limits(seconds=4 * 3600, megabytes=8192, is_background=True)
GLANCE_SECONDS = 0.01
_LOG, _ZIP, _RUNNING = "log", "copy.zip", "running"

logger = logging.getLogger(__name__)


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
    """Returns an event's latest job, which is kept for an hour."""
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
    """Starts a job, of which the site runs one at a time. The thread ends when the job does."""
    _remove_expired()
    folder, locks = folder_of(publication.event), []
    choices = {"language": publication.language, "address": publication.address, "keep": publication.kept}
    first_line = json.dumps({"began": time.time(), "choices": choices, "revisions": revisions_of(publication.event)})
    try:
        locks.append(_take(copies_folder() / "lock"))
        shutil.rmtree(folder, ignore_errors=True)
        locks.append(_take(folder / _RUNNING))
        (folder / _LOG).write_bytes(first_line.encode() + b"\n")
    except OSError as error:
        _release(locks)
        if isinstance(error, Timeout):
            raise Conflict("already_publishing", _("Another copy is being made. Try again in a minute.")) from error
        message = _("The folder %(folder)s cannot be written to (%(reason)s).")
        raise Unavailable("unwritable", message % {"folder": folder, "reason": error.strerror}) from error
    watcher = threading.Thread(target=_run, args=(publication, folder, locks, get_language()), daemon=True)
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


def write_zip(publication: Publication, path: Path, on_progress: Callable[[int], None]) -> int:
    """Runs in the job's process. Reports each new percentage, and returns the number of files."""
    percent = 0

    def report(share: float) -> None:
        nonlocal percent
        if int(share * 100) != percent:
            on_progress(percent := int(share * 100))

    with output_file(str(path)) as file:
        return publish_to_zip(publication, file, report)


def _run(publication: Publication, folder: Path, locks: list[BaseFileLock], language: str) -> None:
    def log(**facts: object) -> None:
        with suppress(OSError), (folder / _LOG).open("a") as file:
            print(json.dumps(facts), file=file)

    try:
        with translation.override(language):
            count = run_with_django(
                write_zip, publication, folder / _ZIP, limits=LIMITS, on_progress=lambda percent: log(percent=percent)
            )
        log(percent=100, files=count)
    except Problem as problem:
        log(message=problem.message)
    except (ProcessFailed, OSError):
        logger.exception("Publishing failed")  # with no last line, the job reads as interrupted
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
