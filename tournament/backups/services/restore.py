"""Puts a backup in the place of everything."""

import gc
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, NamedTuple

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F
from django.utils.translation import gettext as _

from tournament.accounts.selectors import deleted_accounts
from tournament.backups.archive import damaged, newer, read_manifest, unpack
from tournament.backups.databases import (
    DATABASE_ERRORS,
    FILE_ALIAS,
    copy_to_file,
    data_digest,
    has_table,
    is_disk_failure,
    is_from_a_newer_version,
    is_sound,
    lacks_a_part,
    opened,
    replace_from_file,
)
from tournament.backups.selectors import pending_erasures, without_the_erased
from tournament.backups.services.accounts import carry_accounts
from tournament.backups.services.backups import keep_backup, place_for, scratch_file
from tournament.backups.services.carrying import Access, carry_access
from tournament.backups.services.mail import settle_mail
from tournament.backups.services.privacy import carry_privacy
from tournament.backups.signals import erasures_pending
from tournament.core.files import replacing
from tournament.models import Erasure, Revocation, Series, Tournament

MIN_REVISION_JUMP = 1_000_000


@dataclass(frozen=True, slots=True)
class Restored:
    made_at: str
    secret_key: str
    replaced: Path | None  # a copy of what was there before
    was_altered: bool  # its rows are not those that were backed up
    kept: list[str]  # what has been closed since and stays so, in words, or why that cannot be known

    @property
    def is_under_another_key(self) -> bool:
        return os.environ.get("TANTEO_SECRET_KEY", "") not in ("", self.secret_key)


class _Present(NamedTuple):
    alias: str
    access: Access


def restore(file: IO[bytes]) -> Restored:
    """Replaces everything with a backup. A bad one changes nothing."""
    with checked(file) as (backup, database):
        replaced = _keep_what_is_there()
        with replacing(settings.SECRET_KEY_FILE) as key_file:  # it takes its place only if the database does
            key_file.write(backup.secret_key.encode())
            key_file.flush()
            replace_from_file(database)
    finish_erasures()
    return replace(backup, replaced=replaced)


def finish_erasures() -> None:
    """Erases again whoever a restored backup has brought back. Each start calls it too, in case that was cut short."""
    if Erasure.objects.filter(is_pending=True).exists() or deleted_accounts():
        erasures_pending.send(Erasure)


@contextmanager
def checked(file: IO[bytes]) -> Iterator[tuple[Restored, Path]]:
    """Yields a backup that can be restored, and its database, migrated and with later revocations carried into it."""
    manifest = read_manifest(file)
    with scratch_file() as database:
        secret_key = unpack(file, database)
        if not is_sound(database):
            raise damaged()
        was_altered = data_digest(database) != manifest.digest
        predates_revocations = not has_table(database, Revocation._meta.db_table)
        _bring_up_to_date(database)
        kept = _carry_forward(database, predates_revocations=predates_revocations)
        yield Restored(manifest.made_at, secret_key, None, was_altered, kept), database


def _carry_forward(path: Path, *, predates_revocations: bool) -> list[str]:
    with ExitStack() as stack:
        present = _readable_present(stack)
        with opened(path), transaction.atomic(FILE_ALIAS):
            kept = carry_access(present.access, predates_revocations=predates_revocations) if present else None
            settle_mail(present.alias if present else None, FILE_ALIAS)
            if present and kept is not None:
                kept += carry_accounts(present.alias, FILE_ALIAS)
                kept += carry_privacy(present.alias, FILE_ALIAS)
                pending = pending_erasures(FILE_ALIAS)
                return [without_the_erased(line, pending) for line in kept]
    message = _(
        "This site's present data cannot be read, or is not that backup's. So whatever was revoked, made private, "
        "wiped or erased after the backup is back, old passwords and links included: do it again."
    )
    return [message]


def _readable_present(stack: ExitStack) -> _Present | None:
    """Returns None if there is no data, or it is damaged or of a later version. Older data is migrated on the side."""
    is_a_file = connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]
    if is_a_file and not Path(connection.settings_dict["NAME"]).exists():
        return None
    try:
        executor = MigrationExecutor(connection)
        if not executor.loader.applied_migrations or is_from_a_newer_version(executor.loader):
            return None
        alias = DEFAULT_DB_ALIAS
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            copy = stack.enter_context(scratch_file())
            copy_to_file(copy)
            _migrate(copy)
            alias = stack.enter_context(opened(copy, "present_file")).alias
        return _Present(alias, Access.read(alias))
    except DATABASE_ERRORS as error:
        if is_disk_failure(error) or not is_a_file:
            raise
        return None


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
        Series.objects.using(FILE_ALIAS).update(revision=raised["revision"])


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
    """Moves away a database that is too damaged to be backed up, as it is and with its key."""
    connection.close()
    gc.collect()  # Django leaves open a connection that failed to start, and Windows moves no open file
    folder = place_for("damaged").with_suffix("")
    folder.mkdir()
    (folder / settings.SECRET_KEY_FILE.name).write_text(str(settings.SECRET_KEY))
    for path in (Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm")):
        if path.exists():
            shutil.move(path, folder)
    return folder
