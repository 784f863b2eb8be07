"""Runs long or risky work in a process of its own, within limits of time and memory.

    png = run_in_process("some.module.draw", svg, limits=Limits(seconds=30, megabytes=1024))

Work in one of the server's threads would keep Python's lock from the judges' requests, and a small uploaded file can
ask its decoder for gigabytes. This module imports no Django: for work that needs it, see `core/processes.py`.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, NamedTuple

from tournament import child_process

MEGABYTE = 2**20
WATCH_SECONDS = 0.02


class Limits(NamedTuple):
    seconds: float
    megabytes: int
    is_background: bool = False  # it runs at a lower priority than the server
    is_quiet: bool = False  # what it prints is dropped, as for a decoder that crashes on a bad file


class ProcessFailed(Exception):
    """The process passed one of its limits, crashed, or raised an exception that its caller did not expect."""


def run_in_process(
    function: Callable[..., Any] | str,
    *arguments: object,
    limits: Limits,
    raises: tuple[type[Exception], ...] = (),
    on_progress: Callable[[Any], None] | None = None,
    setup: Callable[[], None] | None = None,
) -> Any:
    """Calls a function in a new process, and returns its result. The arguments and the result are pickled.

    A function given by its dotted name is imported only there. Exceptions of the kinds in `raises` are raised again
    here. With `on_progress`, the function gets a keyword argument of that name, whose calls are passed on. `setup`
    runs before anything else is unpickled.
    """
    name = function if isinstance(function, str) else f"{function.__module__}.{function.__qualname__}"
    has_ended = threading.Event()
    with _start(name, limits) as process:
        assert process.stdin
        assert process.stdout
        threading.Thread(target=_enforce, args=(process, limits, has_ended), daemon=True).start()
        try:
            with suppress(OSError), process.stdin:  # if it has ended already, reading its answer says so
                pickle.dump((limits.megabytes, limits.is_background, setup), process.stdin)
                pickle.dump((arguments, raises, bool(on_progress)), process.stdin)
            kind, value = _receive(process.stdout, name)
            while on_progress and kind == child_process.PROGRESS:
                on_progress(value)
                kind, value = _receive(process.stdout, name)
        finally:
            has_ended.set()
            process.kill()
    if kind == child_process.ERROR:
        raise value
    return value


def _start(name: str, limits: Limits) -> "subprocess.Popen[bytes]":
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",  # some libraries import numpy, which would reserve memory for each core
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", child_process.__name__, name],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if limits.is_quiet else None,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if limits.is_background else 0,
    )


def _receive(pipe: IO[bytes], name: str) -> tuple[str, Any]:
    try:
        kind, value = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError) as error:
        raise ProcessFailed(f"{name} ended without an answer") from error
    return kind, value


def _enforce(process: "subprocess.Popen[bytes]", limits: Limits, has_ended: threading.Event) -> None:
    """Kills a process that passes its limits. Memory is watched from outside, since only Linux has a limit to set."""
    deadline = time.monotonic() + limits.seconds
    pause = limits.seconds if sys.platform == "linux" else WATCH_SECONDS
    while not has_ended.wait(pause):
        if time.monotonic() >= deadline or _bytes_taken(process.pid) > limits.megabytes * MEGABYTE:
            process.kill()
            return


def _bytes_taken(process_id: int) -> int:
    import psutil  # noqa: PLC0415 - it is slow to import, and Linux does without it

    with suppress(psutil.Error):
        first = psutil.Process(process_id)
        # In a virtual environment on Windows, Python is a child of what was started, and ends with it.
        used = [each.memory_info() for each in (first, *first.children())]
        # Windows also says what it has promised, which it would otherwise push to the disk unseen.
        return sum(max(each.rss, getattr(each, "pagefile", 0)) for each in used)
    return 0
