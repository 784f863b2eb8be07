"""The backups in the data folder, and how far a restore from a page has got."""

import json
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Count, Q

from tournament.core.runs import orders_in
from tournament.formats.resolve import State
from tournament.models import Tournament

Held = dict[str, tuple[str, int]]  # each tournament's name and its number of results, by when it was made


class Kept(NamedTuple):
    file: Path
    written_at: datetime


class Waiting(NamedTuple):
    made_at: str
    was_altered: bool
    held: Held


class Outcome(NamedTuple):
    made_at: str
    failure: str
    is_under_another_key: bool = False


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def kept_backups() -> list[Kept]:
    """The latest first."""
    found = []
    for file in backups_folder().glob("*.zip"):
        with suppress(FileNotFoundError):  # the rotation has just removed it
            found.append(Kept(file, datetime.fromtimestamp(file.stat().st_mtime, UTC)))
    return sorted(found, key=lambda each: each.written_at, reverse=True)


def owners_zone() -> tzinfo:
    """A site has no time zone, but its latest tournament does."""
    latest = Tournament.objects.order_by("pk").last()
    return latest.zone if latest else UTC


def held_in(database: str = DEFAULT_DB_ALIAS) -> Held:
    results = Count("matches", filter=Q(matches__state=State.DONE.value, matches__has_play=True))
    rows = Tournament.objects.using(database).order_by("pk").values_list("pk", "created_at", "name").annotate(n=results)
    return {f"{pk} {created_at.timestamp()}": (name, count) for pk, created_at, name, count in rows}


def restore_file(name: str, kind: str) -> Path:
    return Path(settings.DATA_DIR, "restoring", f"{name}.{kind}")


def order_file(name: str) -> Path:
    return orders_in(settings.DATA_DIR) / f"{name}.zip"


def waiting_backup(name: str) -> Waiting | None:
    with suppress(OSError, ValueError):
        return Waiting(*json.loads(restore_file(name, "waiting").read_text()))
    return None


def outcome_of(name: str) -> Outcome | None:
    with suppress(OSError, ValueError):
        return Outcome(*json.loads(restore_file(name, "outcome").read_text()))
    return None
