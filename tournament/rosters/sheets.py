"""Reads any kind of sheet as rows with named columns. Each kind says only what its headers mean."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tournament.rosters.lines import lines_of, quote_each
from tournament.rosters.reader import check_size
from tournament.rosters.roster import NoticeCode, RosterNotice, notice
from tournament.rosters.rows import CellRow, all_rows, first_rows
from tournament.rosters.workbook import take_unread_sheets

IGNORED = "ignored"
SAMPLE_ROWS = 3
_SEPARATORS = "\t;|,"
_NOTHING = re.compile(r"[-–—?]+")


@dataclass(frozen=True)
class SheetKind:
    meanings_of: Callable[[Sequence[str]], list[str] | None]  # of a row's cells, or None if it is no header
    guess: Callable[[Sequence[CellRow]], list[str]]  # the meanings in a sheet that has no header
    split: Callable[[str], tuple[str, ...]]  # the cells of a line that has no separator


@dataclass(frozen=True)
class NamedRow:
    line: int
    cells: tuple[tuple[str, str], ...]  # each with its column's meaning. Empty ones are left out
    text: str

    def all(self, meaning: str) -> list[str]:
        return [cell for column, cell in self.cells if column == meaning]

    def get(self, meaning: str) -> str:
        return " ".join(self.all(meaning))


@dataclass(frozen=True)
class NamedSheet:
    text: str
    rows: list[NamedRow]  # without the header, and with any titles above it
    columns: list[str]
    headers: list[str]
    sample: list[tuple[str, ...]]
    notices: list[RosterNotice]

    @property
    def named_columns(self) -> list[tuple[str, str]]:
        return list(zip(self.columns, self.headers, strict=True))


def read_sheet(text: str, kind: SheetKind, chosen: Sequence[str] = ()) -> NamedSheet:
    """Returns a text's rows. `chosen` replaces the meanings that an earlier reading gave, if it has as many."""
    check_size(len(text))
    lines, notices = take_unread_sheets(lines_of(text))
    separator = _separator({each: first_rows(lines, each) for each in _SEPARATORS}, kind)
    rows = all_rows(lines, separator)
    header = next((row for row in rows if kind.meanings_of(row.cells)), None)
    if header is None:
        rows = [CellRow(row.line, kind.split(row.filled[0])) if len(row.filled) == 1 else row for row in rows]
    width = max((len(row.cells) for row in rows), default=0)
    body = [row for row in rows if len(row.filled) > 1 and not (header and row.line <= header.line)]
    usual = [*((header and kind.meanings_of(header.cells)) or kind.guess(body)), *[IGNORED] * width][:width]
    columns = in_force = list(chosen) if len(chosen) == width else usual
    named = []
    for row in rows:
        if header and (again := kind.meanings_of(row.cells)):  # each of several tables may have its own
            in_force = columns if row.cells == header.cells else again
            continue
        meanings = [IGNORED] * width if header and row.line < header.line else in_force
        cells = ((column, cell) for column, cell in zip(meanings, row.cells, strict=False) if not _is_empty(cell))
        named.append(NamedRow(row.line, tuple(cells), row.as_line().text))
    headers = [header.cell(place) if header else "" for place in range(width)]
    first = header or next(iter(body), None)
    notices += [
        notice(NoticeCode.COLUMN_IGNORED, first and first.line, column=place + 1, header=headers[place])
        for place, column in enumerate(columns)
        if column == IGNORED and any(row.cell(place) for row in body)
    ]
    if first and not header and not chosen:
        notices += quote_each(NoticeCode.COLUMNS_GUESSED, [first.as_line()])
    return NamedSheet(text, named, columns, headers, [row.cells for row in body[:SAMPLE_ROWS]], notices)


def _is_empty(cell: str) -> bool:
    return not cell or bool(_NOTHING.fullmatch(cell))


def _separator(splits: dict[str, list[CellRow]], kind: SheetKind) -> str:
    """Returns the separator that gives a header, or else the first that parts most rows."""
    for separator, rows in splits.items():
        if any(kind.meanings_of(row.cells) for row in rows):
            return separator
    most = (each for each, rows in splits.items() if sum(len(row.filled) > 1 for row in rows) > len(rows) / 2)
    return next(most, "\t")
