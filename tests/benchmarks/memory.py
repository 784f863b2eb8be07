"""What a server's processes hold in memory. It needs Linux."""

import re
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.faults.processes import family_of


@contextmanager
def sampling_memory(site, every_seconds=1):
    """A list that fills with megabytes: counting shared pages once, and counting them in every process."""
    samples, stop = [], threading.Event()

    def sample():
        while not stop.wait(every_seconds):
            with suppress(OSError):  # a backup's process ended meanwhile
                samples.append(megabytes_of(site.process.pid))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        stop.set()
        sampler.join()


def megabytes_of(process_id):
    totals = "".join(Path(f"/proc/{each}/smaps_rollup").read_text() for each in family_of(process_id))
    return [sum(map(int, re.findall(rf"^{name}: +(\d+)", totals, re.M))) * 1024 / 1e6 for name in ("Pss", "Rss")]
