"""Tells a table from a list, whose names may hold commas too."""

import re
from collections.abc import Sequence

from tournament.rosters.lines import Line
from tournament.rosters.markers import Mark, item_of, place_number
from tournament.rosters.rows import CellRow, HeaderFinder, first_rows

_SEPARATORS = "\t;|,"


def find_separator(lines: Sequence[Line], find_header: HeaderFinder, *, expect_columns: bool) -> str | None:
    """Returns what parts the columns, or None for a list."""
    splits = {separator: first_rows(lines, separator) for separator in _SEPARATORS}
    for separator, rows in splits.items():
        if (header := find_header(rows)) and not _is_marked_list(rows[rows.index(header) + 1 :]):
            return separator
    for separator, rows in splits.items():
        if _has_columns(rows) and (separator != "," or expect_columns or _commas_part_columns(lines, rows)):
            return separator
    return None


def _is_marked_list(rows: Sequence[CellRow]) -> bool:
    """Returns whether most rows are items of a list.

    A chat's "Name, phone:" above a numbered list is a request, not a header.
    """
    return sum(len(row.filled) == 1 and _is_listed(row) for row in rows) > len(rows) / 2


def _has_columns(rows: Sequence[CellRow]) -> bool:
    full = [row for row in rows if len(row.filled) > 1]
    if not full:
        return False
    if all(len(row.filled) == 2 and _is_list_mark(row.filled[0]) for row in full):
        return False
    return len(full) > len(rows) / 2 and not all(_is_listed(row) for row in full)


def _is_list_mark(cell: str) -> bool:
    """Returns whether a cell holds only a list's number or bullet.

    Word puts a tab between a list's "1." or bullet and the text.
    """
    item = item_of(Line(0, cell))
    return item.mark in (Mark.NUMBER, Mark.BULLET) and not item.name


def _is_listed(row: CellRow) -> bool:
    item = item_of(Line(row.line, row.filled[0]))
    return item.mark in (Mark.NUMBER, Mark.BULLET) and bool(item.name)


def _commas_part_columns(lines: Sequence[Line], rows: Sequence[CellRow]) -> bool:
    """Returns whether the commas separate columns. People write a space after a comma and programs do not."""
    if len(rows) > 1 and all(len(row.cells) > 2 or place_number(row.cells[0]) for row in rows):
        return True
    tight = sum(bool(re.search(r",[^\s\d]|\D,\d", line.text)) for line in lines)
    return tight > len(lines) / 2
