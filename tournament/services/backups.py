"""Backing up everything."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings
from django.utils import timezone

from tournament.backups.archive import Manifest, pack, read_manifest
from tournament.backups.databases import copy_to_file, data_digest
from tournament.backups.rotation import outdated
from tournament.errors import Problem
from tournament.files import replacing

AUTOMATIC = "auto"


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def backup_name(occasion: str) -> str:
    return f"{occasion}-{timezone.now():%Y%m%d-%H%M%S.%f}.zip"


def automatic_backups() -> list[Path]:
    """The oldest first."""
    return sorted(backups_folder().glob(f"{AUTOMATIC}-*.zip"))


def write_backup(file: IO[bytes]) -> None:
    with _snapshot() as (database, manifest):
        pack(file, manifest, database, str(settings.SECRET_KEY))


def keep_backup(occasion: str) -> Path:
    """One in the data folder, which rotation leaves alone."""
    path = place_for(occasion)
    with replacing(path) as file:
        write_backup(file)
    return path


def keep_automatic_backup() -> None:
    """Unless nothing has changed: a quiet week must not push the last busy night out."""
    with _snapshot() as (database, manifest):
        if manifest.digest != _latest_digest():
            with replacing(place_for(AUTOMATIC)) as file:
                pack(file, manifest, database, str(settings.SECRET_KEY))
    for backup in outdated(automatic_backups()):
        backup.unlink(missing_ok=True)


def place_for(occasion: str) -> Path:
    backups_folder().mkdir(exist_ok=True, mode=0o700)
    return backups_folder() / backup_name(occasion)


@contextmanager
def scratch_file() -> Iterator[Path]:
    """In the data folder, since it holds the same private data."""
    with TemporaryDirectory(prefix=".tanteo-", dir=settings.DATA_DIR) as folder:
        yield Path(folder, "copy.sqlite3")


@contextmanager
def _snapshot() -> Iterator[tuple[Path, Manifest]]:
    with scratch_file() as database:
        copy_to_file(database)
        yield database, Manifest(timezone.now().isoformat(timespec="seconds"), data_digest(database))


def _latest_digest() -> str | None:
    try:
        with automatic_backups()[-1].open("rb") as file:
            return read_manifest(file).digest
    except (IndexError, Problem):
        return None
