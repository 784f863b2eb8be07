"""Reads pasted text or an uploaded file as a roster. Other packages start here."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from tournament.rosters.absentees import read_those_who_play
from tournament.rosters.checks import checked
from tournament.rosters.headers import LIST
from tournament.rosters.headings import read_under_headings
from tournament.rosters.lines import Line, check_size, lines_of, take_marks
from tournament.rosters.listing import read_listing
from tournament.rosters.roster import NoticeCode, Roster, RosterError, notice
from tournament.rosters.rows import HeaderFinder, all_rows
from tournament.rosters.separators import find_separator
from tournament.rosters.sheets import name_rows
from tournament.rosters.table import read_table
from tournament.rosters.workbook import is_workbook, workbook_as_text
from tournament.text_files import decode_text

# Files that decode as text, and are no list. UTF-16 with no byte order mark has a zero in every other byte.
_OTHER_FORMAT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)|.?\x00", re.IGNORECASE)


def read_text(text: str, columns: Sequence[str] | None = None, taken: Collection[int] = ()) -> Roster:
    """Reads a list or a table.

    `columns` replaces the meanings that an earlier reading gave, and `taken` has lines that it left out.
    """

    def read(lines: Sequence[Line], absent: Collection[int]) -> Roster:
        return read_under_headings(lines, partial(_read_lines, columns=columns or (), absent=absent))

    lines, struck, notices = take_marks(lines_of(text))
    roster = read_those_who_play(lines, read, struck, taken)
    return checked(replace(roster, notices=(*notices, *roster.notices)))


def file_as_text(data: bytes, header_in: HeaderFinder = LIST.find_header) -> str:
    """Returns an upload as text that can be edited and read. Of a workbook, it prefers a sheet that has a header."""
    check_size(len(data))
    text = workbook_as_text(data, header_in) if is_workbook(data) else _plain_text(data)
    check_size(len(text))
    return text


def read_file(data: bytes) -> Roster:
    return read_text(file_as_text(data))


def _plain_text(data: bytes) -> str:
    text = decode_text(data)
    if text is None or _OTHER_FORMAT.match(text):
        raise RosterError(notice(NoticeCode.NOT_TEXT))
    return text


def _read_lines(lines: Sequence[Line], columns: Sequence[str], absent: Collection[int]) -> Roster:
    separator = find_separator(lines, LIST.find_header, expect_columns=len(columns) > 1)
    return (
        read_table(name_rows(all_rows(lines, separator), LIST, columns), absent) if separator else read_listing(lines)
    )
