"""Turns an xlsx, xls or ods file into tab-separated text."""

import io
import zipfile

from tournament.processes import Limits, ProcessFailed, run_in_process
from tournament.rosters.lines import lines_of
from tournament.rosters.names import clean
from tournament.rosters.roster import MAX_BYTES, MAX_UNPACKED_BYTES, MEGABYTE, NoticeCode, RosterError, notice
from tournament.rosters.rows import HeaderFinder, first_rows

_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0"
READER_LIMITS = Limits(seconds=15, megabytes=1024, is_quiet=True)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def workbook_as_text(data: bytes, find_header: HeaderFinder) -> str:
    """Returns the likeliest sheet, followed by a `[[name]]` line for each other one that holds something."""
    try:
        if data.startswith(_ZIP) and _unpacked_size(data) > MAX_UNPACKED_BYTES:
            raise RosterError(notice(NoticeCode.TOO_LARGE_UNPACKED, limit=MAX_UNPACKED_BYTES // MEGABYTE))
        texts, visible = run_in_process("tournament.rosters.sheet_dump.read_sheets", data, limits=READER_LIMITS)
    except (ProcessFailed, zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError) as error:
        raise RosterError(notice(NoticeCode.DAMAGED_FILE)) from error
    if not texts:
        raise RosterError(notice(NoticeCode.NO_PAIRS))
    chosen = max(texts, key=lambda name: (name in visible, _has_header(texts[name], find_header)))
    return "\n".join([texts.pop(chosen), *(f"[[{clean(name)}]]" for name in texts)]) + "\n"


def _unpacked_size(data: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())


def _has_header(text: str, find_header: HeaderFinder) -> bool:
    head = "\n".join(text[:MAX_BYTES].lstrip().split("\n", 100)[:100])
    return find_header(first_rows(lines_of(head), "\t")) is not None
