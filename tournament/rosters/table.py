"""Reads a table of pairs, and tells of what is around it."""

from collections.abc import Sequence

from tournament.rosters.headers import LIST, SINGLE, names_pairs
from tournament.rosters.lines import quote_each, text_after_list
from tournament.rosters.records import read_records
from tournament.rosters.roster import Column, NoticeCode, Roster
from tournament.rosters.rows import CellRow
from tournament.rosters.sheets import name_columns, once_each


def read_table(rows: Sequence[CellRow], chosen: Sequence[str]) -> Roster:
    rows = LIST.with_headers_joined(rows)
    header = LIST.find_header(rows)
    start = rows.index(header) + 1 if header else next((n for n, row in enumerate(rows) if len(row.filled) > 1), 0)
    end = _start_of_footnotes(rows, start)
    sheet = name_columns(rows[:end], header, LIST, chosen)
    columns = [*map(Column, once_each(sheet.columns, SINGLE))]
    body = [CellRow(row.line, tuple(map(row.cell, range(len(columns))))) for row in sheet.body]
    others = {row.line: row.as_line() for row in body if _is_another_header(row, sheet.headers)}
    pairs, notices = read_records([row for row in body if row.line not in others], columns, sheet.headers)
    # A row longer than the header often has a separator inside a name, which shifts its other cells.
    long = [row.as_line() for row in body if header and not chosen and any(row.cells[len(header.cells) :])]
    notices += [
        *quote_each(NoticeCode.TITLE_LEFT_OUT, [row.as_line() for row in rows[:start] if row is not header]),
        *sheet.column_notices(is_guess=not (chosen or names_pairs(LIST.named_by(sheet.headers)))),
        *quote_each(NoticeCode.HEADER_LEFT_OUT, [*others.values()]),
        *quote_each(NoticeCode.EXTRA_CELLS, long),
        *text_after_list([row.as_line() for row in rows[end:]]),
    ]
    return Roster(tuple(pairs), tuple(notices), tuple(columns), sheet.headers, sheet.sample)


def _is_another_header(row: CellRow, headers: tuple[str, ...]) -> bool:
    return row.cells != headers and any(cell in headers for cell in row.filled) and LIST.is_header(row.cells)


def _start_of_footnotes(rows: Sequence[CellRow], start: int) -> int:
    """Returns the index of the first footnote.

    Lone cells below a gap are notes, unless pairs above them also fill just one cell.
    """
    lone = next((index for index in range(start, len(rows)) if _is_lone_text(rows[index])), start)
    if lone == start or rows[lone].line == rows[lone - 1].line + 1:
        return len(rows)
    return lone if all(len(row.filled) == 1 for row in rows[lone:]) else len(rows)


def _is_lone_text(row: CellRow) -> bool:
    return len(row.filled) == 1 and not row.filled[0].isdigit()
