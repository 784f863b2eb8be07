"""Remembers which other devices have reached the site since it started.

That says nothing of another night, so it is not stored.
"""

import threading
from dataclasses import dataclass
from datetime import datetime

from cachetools import LRUCache
from django.utils import timezone

MAX_HOSTS = 16
MAX_DEVICES = 5000


@dataclass(slots=True)
class Arrivals:
    first_at: datetime
    latest_at: datetime
    devices: set[str]


_by_host: LRUCache[str, Arrivals] = LRUCache(MAX_HOSTS)
_lock = threading.Lock()


def note_arrival(device: str, host: str) -> None:
    """Notes that a device has reached the site. `host` is the address that it asked for."""
    now = timezone.now()
    with _lock:
        arrivals = _by_host.setdefault(host, Arrivals(now, now, set()))
        arrivals.latest_at = now
        if len(arrivals.devices) < MAX_DEVICES:
            arrivals.devices.add(device)


def arrivals_by_host() -> dict[str, Arrivals]:
    with _lock:
        return dict(_by_host)
