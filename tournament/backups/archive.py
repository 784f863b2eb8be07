"""Packs and unpacks a backup's file."""

import json
import shutil
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.utils.translation import gettext as _

from tournament.core.errors import Problem

FORMAT = "tanteo-backup"
VERSION = 1  # of the zip's layout; the database inside says its own by its migrations
MANIFEST, DATABASE, SECRET_KEY = "manifest.json", "tanteo.sqlite3", "secret-key"

# What `zipfile` and `json` raise for bytes that are not what they should be.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, NotImplementedError, RuntimeError)


@dataclass(frozen=True, slots=True)
class Manifest:
    made_at: str
    digest: str  # of the data, to tell whether anything has changed since


def pack(file: IO[bytes], manifest: Manifest, database: Path | bytes, secret_key: str) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "version": VERSION, **asdict(manifest)}))
        archive.writestr(SECRET_KEY, secret_key)
        if isinstance(database, Path):
            archive.write(database, DATABASE)
        else:
            archive.writestr(DATABASE, database)


def read_manifest(file: IO[bytes]) -> Manifest:
    if file.read(64).lstrip().startswith(b"{"):
        raise Problem(
            "not_a_backup",
            _("That is not a backup. If it is an exported tournament, use “Import a tournament”."),
        )
    try:
        with ZipFile(file) as archive:
            found = json.loads(archive.read(MANIFEST))
        if found["format"] != FORMAT:
            raise damaged()
        if found["version"] > VERSION:
            raise newer()
        return Manifest(str(found["made_at"]), str(found["digest"]))
    except (*_UNREADABLE, OSError) as error:  # a wrong offset in a zip makes a seek fail
        raise damaged() from error


def unpack(file: IO[bytes], database: Path) -> str:
    """Writes its database there, and returns its secret key. The zip's checksums find any byte that has changed."""
    try:
        with ZipFile(file) as archive, archive.open(DATABASE) as packed, database.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
            secret_key = archive.read(SECRET_KEY).decode().strip()
    except _UNREADABLE as error:
        raise damaged() from error
    if not secret_key:
        raise damaged()
    return secret_key


def damaged() -> Problem:
    return Problem("damaged", _("That file is damaged, or is not a backup of Tanteo. Nothing was changed."))


def newer() -> Problem:
    return Problem("newer_version", _("That file was written by a newer version of Tanteo. Upgrade this one first."))
