"""Reads rows of cells: it finds the header, and what each column means."""

import re
from collections.abc import Sequence

from tournament.rosters.headers import find_header, meanings_of
from tournament.rosters.lines import quote_each, text_after_list
from tournament.rosters.markers import PHONE, place_number
from tournament.rosters.records import read_records
from tournament.rosters.roster import Column, NoticeCode, Roster, RosterNotice, notice
from tournament.rosters.rows import CellRow

_SAMPLE_ROWS = 5
_ROWS_ABOVE_HEADER = 40
_ONE_COLUMN_ONLY = (Column.NAME, Column.CLUB, Column.NUMBER, Column.VENUE, Column.HOME_DAY, Column.HOME_HOUR)
_DOCUMENT = re.compile(r"[XYZ]?[0-9.]{7,10}[- ]?[A-Z]", re.IGNORECASE)
_EMAIL = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
_NO_NAME = re.compile(r"[\W\d]+|\S+@\S+|[\W\d]{8,}.*")
_PERSON = re.compile(r"(?!(?:el|els|la|las|les|los|the|sant?|santa) )\S+ \S.*", re.IGNORECASE)


def read_table(rows: Sequence[CellRow], chosen: Sequence[Column] | None) -> Roster:
    header = find_header(rows[:_ROWS_ABOVE_HEADER])
    start = rows.index(header) + 1 if header else _end_of_titles(rows)
    end = _start_of_footnotes(rows, start)
    used = _used_columns([header, *rows[start:end]] if header else rows[start:end])
    headers = tuple(header.cell(index) if header else "" for index in used)
    body = [CellRow(row.line, tuple(row.cell(index) for index in used)) for row in rows[start:end]]
    columns, guessed = (list(chosen), False) if chosen else _meanings(headers, body)
    columns = _fitted(columns, len(used))
    pairs, notices = read_records(body, columns, headers)
    first_line = (header or rows[start]).line
    notices += [
        *quote_each(NoticeCode.TITLE_LEFT_OUT, [row.as_line() for row in rows[:start] if row is not header]),
        *([notice(NoticeCode.COLUMNS_GUESSED, first_line)] if guessed else []),
        *(
            notice(NoticeCode.COLUMN_IGNORED, first_line, column=used[index] + 1, header=headers[index])
            for index in _ignored_with_data(columns, body)
        ),
        *(_extra_cells(header, rows[start:end]) if header and not chosen else []),
        *text_after_list([row.as_line() for row in rows[end:]]),
    ]
    sample = tuple(row.cells for row in body[:_SAMPLE_ROWS])
    return Roster(tuple(pairs), tuple(notices), tuple(columns), headers, sample)


def _end_of_titles(rows: Sequence[CellRow]) -> int:
    return next((index for index, row in enumerate(rows) if len(row.filled) > 1), 0)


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


def _used_columns(rows: Sequence[CellRow]) -> list[int]:
    return sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})


def _meanings(headers: Sequence[str], body: Sequence[CellRow]) -> tuple[list[Column], bool]:
    """Returns the columns' meanings, and whether they are a guess."""
    columns = meanings_of(headers)
    if Column.NAME in columns or Column.PLAYER in columns:
        return columns, False
    unknown = [index for index, column in enumerate(columns) if column is Column.IGNORED]
    guesses = guess_columns([[row.cells[index] for row in body] for index in unknown])
    for index, guess in zip(unknown, guesses, strict=True):
        columns[index] = guess
    return columns, True


def _fitted(columns: Sequence[Column], width: int) -> list[Column]:
    fitted: list[Column] = []
    for column in map(Column, [*columns, *[Column.IGNORED] * width][:width]):
        fitted.append(Column.IGNORED if column in _ONE_COLUMN_ONLY and column in fitted else column)
    return fitted


def _ignored_with_data(columns: Sequence[Column], body: Sequence[CellRow]) -> list[int]:
    return [index for index in _used_columns(body) if columns[index] is Column.IGNORED]


def _extra_cells(header: CellRow, body: Sequence[CellRow]) -> list[RosterNotice]:
    """Points out rows longer than the header.

    Such a row often has a separator inside a name, which shifts its other cells.
    """
    return quote_each(NoticeCode.EXTRA_CELLS, [row.as_line() for row in body if any(row.cells[len(header.cells) :])])


def guess_columns(values_by_column: Sequence[Sequence[str]]) -> list[Column]:
    filled = [[value for value in values if value] for values in values_by_column]
    shapes = [_by_shape(values, is_first=index == 0) for index, values in enumerate(filled)]
    roles = iter(_roles([values for values, shape in zip(filled, shapes, strict=True) if shape is None]))
    return [shape or next(roles, Column.IGNORED) for shape in shapes]


def _by_shape(values: Sequence[str], is_first: bool) -> Column | None:
    if _mostly(PHONE, values):
        return Column.PHONE
    if _mostly(_EMAIL, values):
        return Column.EMAIL
    if _mostly(_DOCUMENT, values):
        return Column.DOCUMENT
    if is_first and sum(place_number(value) is not None for value in values) > len(values) / 2:
        return Column.NUMBER
    return Column.IGNORED if _mostly(_NO_NAME, values) else None


def _roles(texts: Sequence[Sequence[str]]) -> list[Column]:
    if len(texts) in (2, 3) and _mostly(_PERSON, texts[0]) and _mostly(_PERSON, texts[1]):
        return [Column.PLAYER, Column.PLAYER, Column.CLUB]
    if len(texts) == 2:
        return [Column.NAME, Column.CLUB]
    return [Column.NAME, Column.PLAYER, Column.PLAYER, Column.CLUB]


def _mostly(pattern: re.Pattern[str], values: Sequence[str]) -> bool:
    return sum(bool(pattern.fullmatch(value[:100])) for value in values) > len(values) / 2
