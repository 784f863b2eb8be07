"""Turns an xlsx, xls or ods file into tab-separated text."""

import io
import zipfile
from dataclasses import dataclass

from tournament.processes import Limits, ProcessFailed, run_in_process
from tournament.rosters.lines import lines_of
from tournament.rosters.names import clean
from tournament.rosters.roster import (
    MAX_BYTES,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    NoticeCode,
    RosterError,
    notice,
)
from tournament.rosters.rows import HeaderFinder, first_rows

_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0"
READER_LIMITS = Limits(seconds=15, megabytes=1024, is_quiet=True)


@dataclass(frozen=True)
class _Sheet:
    name: str
    visible: bool
    text: str


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def workbook_as_text(data: bytes, find_header: HeaderFinder) -> str:
    """Returns the likeliest sheet, followed by a `[[name]]` line for each other one that holds something."""
    if data.startswith(_ZIP):
        _check_unpacked_size(data)
    sheets = [sheet for sheet in _sheets(data) if sheet.text]
    if not sheets:
        raise RosterError(notice(NoticeCode.NO_PAIRS))
    chosen = max(sheets, key=lambda sheet: (sheet.visible, _has_header(sheet, find_header)))
    return "\n".join([chosen.text, *(f"[[{clean(sheet.name)}]]" for sheet in sheets if sheet is not chosen)]) + "\n"


def _check_unpacked_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError) as error:
        raise RosterError(notice(NoticeCode.DAMAGED_FILE)) from error
    if size > MAX_UNPACKED_BYTES:
        raise RosterError(notice(NoticeCode.TOO_LARGE_UNPACKED, limit=MAX_UNPACKED_BYTES // MEGABYTE))


def _sheets(data: bytes) -> list[_Sheet]:
    try:
        sheets = run_in_process("tournament.rosters.sheet_dump.read_sheets", data, limits=READER_LIMITS)
    except ProcessFailed as error:
        raise RosterError(notice(NoticeCode.DAMAGED_FILE)) from error
    return [_Sheet(**sheet) for sheet in sheets]


def _has_header(sheet: _Sheet, find_header: HeaderFinder) -> bool:
    head = "\n".join(sheet.text[:MAX_BYTES].lstrip().split("\n", 100)[:100])
    return find_header(first_rows(lines_of(head), "\t")) is not None
