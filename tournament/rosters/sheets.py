"""Reads any kind of sheet as rows with named columns. Each kind says only what its headers mean."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tournament.rosters.lines import Line, lines_of, quote_each, take_marks
from tournament.rosters.roster import MAX_SHEET_LINES, NoticeCode, RosterNotice, notice
from tournament.rosters.rows import CellRow, all_rows
from tournament.rosters.separators import find_separator

IGNORED = "ignored"
SAMPLE_ROWS = 3
_NOTHING = re.compile(r"[-–—?]*")


class SheetKind:
    """Says what the columns of one kind of sheet can mean."""

    merged: Sequence[Sequence[str]] = ()  # the columns whose blank cells are the one above, from the widest span in

    def meanings_of(self, _cells: Sequence[str]) -> list[str] | None:
        """Returns the columns that a row names, or None if it is no header. A later header starts another table."""
        return None

    def find_header(self, rows: Sequence[CellRow]) -> CellRow | None:
        return next((row for row in rows if self.meanings_of(row.cells)), None)

    def columns_of(self, headers: Sequence[str], _body: Sequence[CellRow]) -> list[str]:
        """Returns the columns' meanings. With no header, each of `headers` is empty."""
        return self.meanings_of(headers) or []

    def columns_of_row(self, _cells: Sequence[str], _header: CellRow | None) -> list[str] | None:
        """Returns the meanings of one row's cells, if it has a shape of its own, as a line typed by hand may."""
        return None

    def split(self, line: str) -> tuple[str, ...]:
        """Returns the cells of a line that has no separator, in a sheet with no header."""
        return (line,)


@dataclass(frozen=True, slots=True)
class NamedRow:
    source: CellRow
    cells: tuple[tuple[str, str], ...]  # each with its column's meaning. Empty ones are left out
    carried: tuple[str, ...] = ()  # the columns that it took from the row above

    @property
    def line(self) -> int:
        return self.source.line

    @property
    def text(self) -> str:
        return self.source.as_line().text

    def all(self, meaning: str) -> list[str]:
        return [cell for column, cell in self.cells if column == meaning]

    def get(self, meaning: str) -> str:
        return " ".join(self.all(meaning))


@dataclass(frozen=True)
class NamedSheet:
    rows: list[NamedRow]  # without the header, and with any titles above it
    header: CellRow | None
    columns: tuple[str, ...]
    headers: tuple[str, ...]
    sample: tuple[tuple[str, ...], ...]
    unread: list[int]  # the places of the columns that hold something, and are not read
    notices: tuple[RosterNotice, ...] = ()

    def column_notices(self, *, is_guess: bool) -> list[RosterNotice]:
        first = self.header or next((row.source for row in self.rows if len(row.source.filled) > 1), None)
        line = first.line if first else None
        unread = [notice(NoticeCode.COLUMN_IGNORED, line, column=n + 1, header=self.headers[n]) for n in self.unread]
        return [notice(NoticeCode.COLUMNS_GUESSED, line)] * bool(is_guess and first) + unread


def read_sheet(text: str, kind: SheetKind, chosen: Sequence[str] = (), taken: Collection[int] = ()) -> NamedSheet:
    """Returns a text's rows, or raises `RosterError`.

    `chosen` replaces the meanings that an earlier reading gave, and `taken` has struck lines to read all the same.
    """
    lines, struck, notices = take_marks(lines_of(text, MAX_SHEET_LINES, NoticeCode.TOO_MANY_LINES))
    separator = find_separator(lines, kind.find_header, expect_columns=True) or _any_separator(lines)
    sheet = name_columns(_split_by_any(lines, separator), kind, chosen)
    left_out = struck.difference(taken)  # only now, since the rows below one may have its merged cells
    notices += quote_each(NoticeCode.STRUCK_OUT, [row.source.as_line() for row in sheet.rows if row.line in left_out])
    return replace(sheet, rows=[row for row in sheet.rows if row.line not in left_out], notices=tuple(notices))


def name_columns(rows: Sequence[CellRow], kind: SheetKind, chosen: Sequence[str] = ()) -> NamedSheet:
    header = kind.find_header(rows)
    if header is None:
        rows = [CellRow(row.line, kind.split(row.cells[0])) if len(row.cells) == 1 else row for row in rows]
    first = header or next((row for row in rows if len(row.filled) > 1), None)
    body = [row for row in rows if first and row.line >= first.line and row is not header]
    width = max((len(row.cells) for row in (*body, *filter(None, [header]))), default=0)
    headers = tuple(header.cell(place) if header else "" for place in range(width))
    usual = _fitted(kind.columns_of(headers, body), width)
    columns = _fitted(chosen, width) if chosen else usual
    in_force: Sequence[str] = columns
    by_row, named = columns == usual, []
    above: dict[str, str] = {}
    for row in rows:
        if header and (row is header or (row.line > header.line and (again := kind.meanings_of(row.cells)))):
            in_force, above = columns if row is header or row.cells == header.cells else again or [], {}
        elif header and row.line < header.line:
            named.append(NamedRow(row, tuple((IGNORED, cell) for cell in row.filled)))
        else:
            meanings = (by_row and kind.columns_of_row(row.cells, header)) or in_force
            named.append(_named(row, meanings, kind.merged, above if len(row.filled) > 1 else {}))
            above = dict(named[-1].cells) if len(row.filled) > 1 else {}
    unread = [n for n, column in enumerate(columns) if column == IGNORED and any(_has(row.cell(n)) for row in body)]
    sample = tuple(row.cells for row in body if len(row.filled) > 1)[:SAMPLE_ROWS]
    return NamedSheet(named, header, columns, headers, sample, unread)


def _named(
    row: CellRow, meanings: Sequence[str], merged: Sequence[Sequence[str]], above: Mapping[str, str]
) -> NamedRow:
    cells = [(column, cell) for column, cell in zip(meanings, row.cells, strict=False) if _has(cell)]
    levels = [{name: row.cell(meanings.index(name)) for name in level if name in meanings} for level in merged]
    carried = tuple(_merged_with(levels, above))
    return NamedRow(row, (*cells, *((column, above[column]) for column in carried)), carried)


def _merged_with(levels: Sequence[Mapping[str, str]], above: Mapping[str, str]) -> Iterator[str]:
    """Yields the columns whose cell is blank because it is merged with the one above. A dash is not blank.

    A new value ends the spans within it. The innermost go on, as a round's one venue does over its several dates, if
    the row is plainly inside a merged block.
    """
    is_within = False
    for depth, level in enumerate(levels):
        blank = [column for column, cell in level.items() if not cell and column in above]
        is_new = any(cell and cell != above.get(column) for column, cell in level.items())
        yield from blank
        if is_new and not (is_within and depth == len(levels) - 2):
            return
        is_within = bool(blank)


def _has(cell: str) -> bool:
    return not _NOTHING.fullmatch(cell)


def _fitted(columns: Sequence[str], width: int) -> tuple[str, ...]:
    return (*columns, *[IGNORED] * width)[:width]


def _split_by_any(lines: Sequence[Line], separator: str) -> list[CellRow]:
    """Returns the rows. A line without the sheet's separator may have been added by hand, with another."""
    texts = {line.number: line for line in lines if separator not in line.text and '"' not in line.text}
    rows = all_rows(lines, separator)
    again = {row.line: all_rows([line], _any_separator([line])) for row in rows if (line := texts.get(row.line))}
    return [each for row in rows for each in again.get(row.line, [row])]


def _any_separator(lines: Sequence[Line]) -> str:
    return next((each for each in "\t;|" if any(each in line.text for line in lines)), "\t")
