"""Inspects and disturbs the processes of a server that a test started. It needs Linux."""

import os
import resource
import signal
import time
from contextlib import contextmanager, suppress
from pathlib import Path


def family_of(process_id):
    """Returns the ids of a process and its descendants."""
    lists = Path(f"/proc/{process_id}/task").glob("*/children")
    children = [int(child) for listed in lists for child in listed.read_text().split()]
    return [process_id, *(member for child in children for member in family_of(child))]


def cpu_seconds(site):
    """Returns the CPU time of all the server's processes and threads, in the kernel too."""
    return sum(time.clock_gettime(_cpu_clock(process_id)) for process_id in family_of(site.process.pid))


def _cpu_clock(process_id):
    """Does what `clock_getcpuclockid` does, which Python lacks. /proc would count only hundredths of a second."""
    return ~process_id << 3 | 2


def kill(site):
    for process_id in family_of(site.process.pid):
        with suppress(ProcessLookupError):  # a worker leaves by itself when its parent dies
            os.kill(process_id, signal.SIGKILL)
    site.process.wait()


@contextmanager
def full_disk(site):
    """Keeps the server from writing any file past its first byte."""
    family = family_of(site.process.pid)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for process_id in family:
        resource.prlimit(process_id, resource.RLIMIT_FSIZE, (1, usual[1]))
    try:
        yield
    finally:
        for process_id in family:
            resource.prlimit(process_id, resource.RLIMIT_FSIZE, usual)
