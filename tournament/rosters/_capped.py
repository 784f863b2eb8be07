"""Runs a program within a limit of memory. It is watched from outside, since macOS has no such limit to set."""

import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress

import psutil

LOOK_SECONDS = 0.02


def run_capped(command: Sequence[str], data: bytes, most_bytes: int, seconds: float) -> bytes:
    """Returns its output, or raises a `SubprocessError`."""
    has_ended = threading.Event()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        threading.Thread(target=_watch, args=(process, most_bytes, has_ended), daemon=True).start()
        try:
            output, _errors = process.communicate(data, seconds)
        finally:
            has_ended.set()
            process.kill()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return output


def _watch(process: subprocess.Popen[bytes], most_bytes: int, has_ended: threading.Event) -> None:
    while not has_ended.wait(LOOK_SECONDS):
        with suppress(psutil.Error):
            first = psutil.Process(process.pid)
            # In a virtual environment on Windows, Python is a child of what was started, and ends with it.
            if sum(map(_memory, (first, *first.children()))) > most_bytes:
                process.kill()


def _memory(process: psutil.Process) -> int:
    """Windows also says what it has promised, which it would otherwise push to the disk unseen."""
    memory = process.memory_info()
    return max(memory.rss, getattr(memory, "pagefile", 0))
