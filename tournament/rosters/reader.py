"""Reads pasted text or an uploaded file as a roster. Other packages start here."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tournament.rosters.chat import take_chat_stamps
from tournament.rosters.checks import checked
from tournament.rosters.headings import read_under_headings
from tournament.rosters.lines import Line, lines_of
from tournament.rosters.listing import read_listing
from tournament.rosters.roster import MAX_BYTES, MEGABYTE, Column, NoticeCode, Roster, RosterError, notice
from tournament.rosters.rows import all_rows
from tournament.rosters.separators import find_separator
from tournament.rosters.table import read_table
from tournament.rosters.workbook import is_workbook, take_unread_sheets, workbook_as_text
from tournament.text_files import decode_text

_EXCEL_SEPARATOR_HINT = re.compile(r'\A\ufeff?"?sep=[,;|\t]"?(?=[\r\n])', re.IGNORECASE)
# Files that decode as text, and are no list. UTF-16 with no byte order mark has a zero in every other byte.
_OTHER_FORMAT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)|.?\x00", re.IGNORECASE)


def read_text(text: str, columns: Sequence[Column] | None = None) -> Roster:
    """Reads a list or a table. `columns` replaces the meanings that an earlier reading gave in `Roster.columns`."""
    check_size(len(text))
    lines, sheet_notices = take_unread_sheets(lines_of(_EXCEL_SEPARATOR_HINT.sub("", text)))
    lines, chat_notices = take_chat_stamps(lines)
    roster = read_under_headings(lines, partial(_read_lines, columns=columns))
    return checked(replace(roster, notices=(*chat_notices, *roster.notices, *sheet_notices)))


def file_as_text(data: bytes) -> str:
    """Returns an upload as text that can be edited and given to `read_text`. Its kind is told by its content."""
    check_size(len(data))
    text = workbook_as_text(data) if is_workbook(data) else _plain_text(data)
    check_size(len(text))
    return text


def read_file(data: bytes) -> Roster:
    return read_text(file_as_text(data))


def _plain_text(data: bytes) -> str:
    text = decode_text(data)
    if text is None or _OTHER_FORMAT.match(text):
        raise RosterError(notice(NoticeCode.NOT_TEXT))
    return text


def _read_lines(lines: Sequence[Line], columns: Sequence[Column] | None) -> Roster:
    separator = find_separator(lines, expect_columns=len(columns or ()) > 1)
    return read_table(all_rows(lines, separator), columns) if separator else read_listing(lines)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RosterError(notice(NoticeCode.TOO_LARGE, limit=MAX_BYTES // MEGABYTE))
