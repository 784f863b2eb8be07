"""Restores from a page.

The backup waits for a confirmation, and then the supervisor restores it with no worker running, since a worker holds
the old secret key and copies of the old data.
"""

import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils.translation import gettext as _

from tournament.backups.commands import database_problem
from tournament.backups.databases import DATABASE_ERRORS, FILE_ALIAS, opened
from tournament.backups.selectors import RestoreOutcome, WaitingRestore, held_in, order_file, restore_file
from tournament.backups.services.restore import checked, restore
from tournament.core.errors import Conflict, Problem, storage_problem
from tournament.core.runs import next_order


def hold_for_confirmation(file: IO[bytes]) -> str:
    """Checks a backup, and returns the name under which it waits. Only the latest does."""
    name = secrets.token_hex(16)
    with _telling_of_storage():
        with checked(file) as (backup, database), opened(database):
            waiting = WaitingRestore(backup.made_at, backup.was_altered, held_in(FILE_ALIAS), backup.kept)
        drop_waiting_backups()
        restore_file(name, "zip").parent.mkdir(mode=0o700, exist_ok=True)
        file.seek(0)
        with restore_file(name, "zip").open("wb") as copy:
            shutil.copyfileobj(file, copy)
        restore_file(name, "waiting").write_text(json.dumps(waiting))
    return name


def order_restore(name: str) -> None:
    if next_order(settings.DATA_DIR) not in (None, order_file(name)):
        raise Conflict("busy_restoring", _("Tanteo is already stopping, or restoring another backup."))
    with _telling_of_storage(), suppress(FileNotFoundError):  # a second click finds it gone
        restore_file(name, "zip").replace(order_file(name))
        restore_file(name, "waiting").unlink()


def carry_out(order: Path) -> None:
    """Leaves word of how it went, for the page that waits."""
    try:
        with _telling_of_storage(), order.open("rb") as file:
            done = restore(file)
        outcome = RestoreOutcome(done.made_at, "", done.is_under_another_key, done.kept)
    except Problem as problem:
        outcome = RestoreOutcome("", problem.message)
    with _telling_of_storage():
        restore_file(order.stem, "outcome").write_text(json.dumps(outcome))


def drop_waiting_backups() -> None:
    for kind in ("waiting", "zip"):
        pattern = restore_file("*", kind)
        for file in pattern.parent.glob(pattern.name):
            file.unlink(missing_ok=True)


@contextmanager
def _telling_of_storage() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise storage_problem(error) from error
    except DATABASE_ERRORS as error:
        raise database_problem(error) from error
