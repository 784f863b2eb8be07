"""Backs up everything."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.backups.archive import Manifest, pack, read_manifest
from tournament.backups.databases import (
    DATABASE_ERRORS,
    Location,
    connect,
    copy_to_file,
    data_digest,
    drop_wifi,
    in_memory,
    is_disk_failure,
)
from tournament.backups.rotation import outdated
from tournament.backups.selectors import backups_folder, kept_backups, kept_files
from tournament.core.errors import Problem
from tournament.core.files import remove_abandoned, replacing, scratch_folder

AUTOMATIC = "auto"
DELETED = "deleted"
DELETED_KEPT_DAYS = 30


def backup_name(occasion: str) -> str:
    return f"{occasion}-{timezone.now():%Y%m%d-%H%M%S.%f}.zip"


def automatic_backups() -> list[Path]:
    """Returns the automatic backups, the oldest first."""
    return sorted(backups_folder().glob(f"{AUTOMATIC}-*.zip"))


def clock_warning() -> str | None:
    if len(_made_by_now()) == len(automatic_backups()):
        return None
    message = _("Some automatic backups are dated later than this computer's clock, which says %(now)s UTC. Check it.")
    return message % {"now": f"{timezone.now():%Y-%m-%d %H:%M}"}


def new_backup() -> BytesIO:
    """Returns a backup as a file in memory.

    With no room in the data folder the copy is made in memory too, since a full disk is when it is most wanted.
    """
    try:
        with scratch_file() as database:
            return _packed(_copied_to(database), database)
    except (OSError, *DATABASE_ERRORS) as error:
        if not is_disk_failure(error):
            raise
    with in_memory() as address, connect(address) as copy:
        manifest = _copied_to(address)
        return _packed(manifest, copy.serialize())


def write_backup(file: IO[bytes]) -> None:
    file.write(new_backup().getbuffer())


def keep_backup(occasion: str) -> Path:
    """Writes a backup in the data folder, which rotation leaves alone."""
    path = place_for(occasion)
    with replacing(path) as file:
        write_backup(file)
    return path


def keep_automatic_backup() -> None:
    """Adds one to the rotation, unless nothing has changed: a quiet week must not push the last busy night out."""
    remove_expired_exports()
    with scratch_file() as database:
        manifest = _copied_to(database)
        if manifest.digest != _latest_digest():
            with replacing(place_for(AUTOMATIC)) as file:
                pack(file, manifest, database, str(settings.SECRET_KEY))
    rotating = set(_made_by_now())
    for backup in outdated({each.file: each.size for each in kept_backups() if each.file in rotating}):
        backup.unlink(missing_ok=True)


def remove_expired_exports() -> None:
    """Removes what was kept of the tournaments that were deleted long enough ago."""
    for each in kept_files(f"{DELETED}-*"):
        if each.written_at < timezone.now() - timedelta(days=DELETED_KEPT_DAYS):
            each.file.unlink(missing_ok=True)


def place_for(occasion: str) -> Path:
    backups_folder().mkdir(exist_ok=True, mode=0o700)
    return backups_folder() / backup_name(occasion)


@contextmanager
def scratch_file() -> Iterator[Path]:
    """Yields a place for a copy of the database. It is in the data folder, since it holds the same private data."""
    with scratch_folder(settings.DATA_DIR) as folder:
        yield folder / "copy.sqlite3"


def remove_abandoned_copies() -> None:
    """Removes the files of a backup or a restore that was killed, under this version or an earlier one."""
    for folder in (settings.DATA_DIR, backups_folder()):
        remove_abandoned(folder, ".tanteo-")


def _copied_to(database: Location) -> Manifest:
    copy_to_file(database)
    drop_wifi(database)
    return Manifest(timezone.now().isoformat(timespec="seconds"), data_digest(database))


def _packed(manifest: Manifest, database: Path | bytes) -> BytesIO:
    file = BytesIO()
    pack(file, manifest, database, str(settings.SECRET_KEY))
    file.seek(0)
    return file


def _made_by_now() -> list[Path]:
    """Returns the automatic backups that are not dated in the future.

    Once the clock is set back, older backups bear later dates: they wait outside the rotation, not at its head.
    """
    now = backup_name(AUTOMATIC)
    return [backup for backup in automatic_backups() if backup.name <= now]


def _latest_digest() -> str | None:
    try:
        with _made_by_now()[-1].open("rb") as file:
            return read_manifest(file).digest
    except (IndexError, Problem):
        return None
