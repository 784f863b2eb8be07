"""Lets the site's pages and the launcher reach a running `tanteo serve`, by files in its data folder.

Signals would not do on Windows. It imports no Django, since the supervisor and the launcher do without it.
"""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

KEY_VARIABLE = "TANTEO_RUN_KEY"  # how a worker learns that it has a supervisor
WINDOW_VARIABLE = "TANTEO_HAS_WINDOW"  # the launcher sets it, so that no page tells its user to run a command
PROGRAM = str(Path(__file__).resolve().parents[2])
HEADER = "X-Tanteo"  # on the answer to `Run.first_step`
STOP = "stop"
_RECORD = "run.json"


class Run(NamedTuple):
    address: str  # at which this computer reaches the site
    port: int
    key: str  # whoever can read it has the data folder, and may set the owner's password
    program: str = PROGRAM

    @property
    def first_step(self) -> str:
        return f"/launcher/{self.key}/"


def begin(folder: Path, run: Run) -> None:
    """Drops the orders that an earlier run never carried out."""
    shutil.rmtree(orders_in(folder), ignore_errors=True)
    with suppress(OSError):  # a full disk must not keep the site from starting
        orders_in(folder).mkdir(mode=0o700)
        with open(folder / _RECORD, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            json.dump(run._asdict(), file)


def latest(folder: Path) -> Run | None:
    """Returns the latest run, which may have ended."""
    try:
        found = json.loads((folder / _RECORD).read_text())
        return Run(*(found[name] for name in Run._fields))
    except (OSError, ValueError, KeyError):
        return None


def orders_in(folder: Path) -> Path:
    """Returns the folder of orders. Each file there is `STOP`, or else a backup to restore."""
    return folder / "orders"


def order_stop(folder: Path) -> None:
    orders_in(folder).mkdir(mode=0o700, exist_ok=True)
    (orders_in(folder) / STOP).touch()


def next_order(folder: Path) -> Path | None:
    """Returns the next order. A stop comes last, so that it does not cancel a restore unseen."""
    try:
        return min(orders_in(folder).iterdir(), key=lambda order: order.name == STOP, default=None)
    except OSError:
        return None
