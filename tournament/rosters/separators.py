"""Tells a table from a list, whose names may hold commas too."""

import re
from collections.abc import Sequence

from tournament.rosters.lines import Line
from tournament.rosters.markers import Mark, item_of, place_number
from tournament.rosters.rows import CellRow, HeaderFinder, all_rows, first_rows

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


def split_by_any(lines: Sequence[Line], separator: str | None) -> list[CellRow]:
    """Returns a sheet's rows. A line without its separator may have been added by hand, with another."""
    separator = separator or _any_separator(lines)
    others = {line.number: [line] for line in lines if separator not in line.text and '"' not in line.text}
    again = {number: all_rows(line, _any_separator(line)) for number, line in others.items()}
    return [each for row in all_rows(lines, separator) for each in again.get(row.line, [row])]


def _any_separator(lines: Sequence[Line]) -> str:
    return next((each for each in "\t;|" if any(each in line.text for line in lines)), "\t")


def _is_marked_list(rows: Sequence[CellRow]) -> bool:
    """Returns whether most rows are items of a list.

    A chat's "Name, phone:" above a numbered list is a request, not a header.
    """
    return sum(len(row.filled) == 1 and bool(_list_item(row)) for row in rows) > len(rows) / 2


def _has_columns(rows: Sequence[CellRow]) -> bool:
    full = [row for row in rows if len(row.filled) > 1]
    if all(len(row.filled) == 2 and _list_item(row) == "" for row in full):  # Word puts a tab after a list's "1."
        return False
    return len(full) > len(rows) / 2 and not all(map(_list_item, full))


def _list_item(row: CellRow) -> str | None:
    """Returns what follows a list's number or bullet in a row's first cell, or None if that has neither."""
    item = item_of(Line(row.line, row.filled[0]))
    return item.name if item.mark in (Mark.NUMBER, Mark.BULLET) else None


def _commas_part_columns(lines: Sequence[Line], rows: Sequence[CellRow]) -> bool:
    """Returns whether the commas separate columns. People write a space after a comma and programs do not."""
    if len(rows) > 1 and all(len(row.cells) > 2 or place_number(row.cells[0]) for row in rows):
        return True
    tight = sum(bool(re.search(r",[^\s\d]|\D,\d", line.text)) for line in lines)
    return tight > len(lines) / 2
