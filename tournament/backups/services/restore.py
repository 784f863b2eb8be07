"""Putting a backup in the place of everything."""

import gc
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F

from tournament.backups.archive import damaged, newer, read_manifest, unpack
from tournament.backups.databases import (
    DATABASE_ERRORS,
    FILE_ALIAS,
    data_digest,
    is_disk_failure,
    is_from_a_newer_version,
    is_sound,
    lacks_a_part,
    opened,
    replace_from_file,
)
from tournament.backups.services.backups import keep_backup, place_for, scratch_file
from tournament.core.files import replacing
from tournament.models import Tournament

MIN_REVISION_JUMP = 1_000_000


@dataclass(frozen=True, slots=True)
class Restored:
    made_at: str
    secret_key: str
    replaced: Path | None  # a copy of what was there before
    was_altered: bool  # its rows are not those that were backed up

    @property
    def is_under_another_key(self) -> bool:
        return os.environ.get("TANTEO_SECRET_KEY", "") not in ("", self.secret_key)


def restore(file: IO[bytes]) -> Restored:
    """Replaces everything with a backup. A bad one changes nothing."""
    with checked(file) as (backup, database):
        replaced = _keep_what_is_there()
        with replacing(settings.SECRET_KEY_FILE) as key_file:  # it takes its place only if the database does
            key_file.write(backup.secret_key.encode())
            key_file.flush()
            replace_from_file(database)
    return replace(backup, replaced=replaced)


@contextmanager
def checked(file: IO[bytes]) -> Iterator[tuple[Restored, Path]]:
    """A backup that can be restored, and its database, which is migrated on the side."""
    manifest = read_manifest(file)
    with scratch_file() as database:
        secret_key = unpack(file, database)
        if not is_sound(database):
            raise damaged()
        was_altered = data_digest(database) != manifest.digest
        _bring_up_to_date(database)
        yield Restored(manifest.made_at, secret_key, None, was_altered), database


def _bring_up_to_date(path: Path) -> None:
    try:
        if lacks_a_part(path):
            raise damaged()
        _migrate(path)
    except DATABASE_ERRORS as error:
        if is_disk_failure(error):
            raise
        raise damaged() from error


def _migrate(path: Path) -> None:
    with opened(path) as database:
        executor = MigrationExecutor(database)
        if is_from_a_newer_version(executor.loader):
            raise newer()
        executor.migrate(executor.loader.graph.leaf_nodes())
        # Screens left open poll with revisions given after the backup, and would miss changes that reused them.
        jump = MIN_REVISION_JUMP + secrets.randbelow(MIN_REVISION_JUMP)
        raised = {name: F(name) + jump for name in ("revision", "outline_revision")}
        Tournament.objects.using(FILE_ALIAS).update(**raised)


def _keep_what_is_there() -> Path | None:
    if connection.vendor != "sqlite":
        return keep_backup("before-restore")
    current = Path(connection.settings_dict["NAME"])
    if not current.exists():
        return None
    try:
        return keep_backup("before-restore")
    except DATABASE_ERRORS:
        if is_sound(current):  # then the fault is the disk's
            raise
    return _set_aside(current)


def _set_aside(database: Path) -> Path:
    """A database too damaged to be backed up is moved away as it is, with its key."""
    connection.close()
    gc.collect()  # Django leaves open a connection that failed to start, and Windows moves no open file
    folder = place_for("damaged").with_suffix("")
    folder.mkdir()
    (folder / settings.SECRET_KEY_FILE.name).write_text(str(settings.SECRET_KEY))
    for path in (Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm")):
        if path.exists():
            shutil.move(path, folder)
    return folder
