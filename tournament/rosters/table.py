"""Reads a table of pairs, and guesses its columns if it has no header."""

import re
from collections.abc import Sequence

from tournament.rosters.headers import find_header, meanings_of
from tournament.rosters.lines import quote_each, text_after_list
from tournament.rosters.markers import PHONE, place_number
from tournament.rosters.records import read_records
from tournament.rosters.roster import Column, NoticeCode, Roster, RosterNotice
from tournament.rosters.rows import CellRow
from tournament.rosters.sheets import SheetKind, name_columns

_ROWS_ABOVE_HEADER = 40
_ONE_COLUMN_ONLY = (Column.NAME, Column.CLUB, Column.NUMBER, Column.VENUE, Column.HOME_DAY, Column.HOME_HOUR)
_DOCUMENT = re.compile(r"[XYZ]?[0-9.]{7,10}[- ]?[A-Z]", re.IGNORECASE)
_EMAIL = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
_NO_NAME = re.compile(r"[\W\d]+|\S+@\S+|[\W\d]{8,}.*")
_PERSON = re.compile(r"(?!(?:el|els|la|las|les|los|the|sant?|santa) )\S+ \S.*", re.IGNORECASE)


class ListKind(SheetKind):
    def find_header(self, rows: Sequence[CellRow]) -> CellRow | None:
        return find_header(rows[:_ROWS_ABOVE_HEADER])

    def columns_of(self, headers: Sequence[str], body: Sequence[CellRow]) -> list[str]:
        columns = meanings_of(headers)
        if not _names_pairs(columns):
            values = {place: [row.cell(place) for row in body] for place in range(len(headers))}
            unknown = [place for place, column in enumerate(columns) if column is Column.IGNORED and any(values[place])]
            for place, guess in zip(unknown, guess_columns([values[place] for place in unknown]), strict=True):
                columns[place] = guess
        return [*_once_each(columns)]


def read_table(rows: Sequence[CellRow], chosen: Sequence[str] | None) -> Roster:
    kind = ListKind()
    header = kind.find_header(rows)
    start = rows.index(header) + 1 if header else next((n for n, row in enumerate(rows) if len(row.filled) > 1), 0)
    end = _start_of_footnotes(rows, start)
    sheet = name_columns(rows[:end], kind, chosen or ())
    columns = _once_each([*map(Column, sheet.columns)])
    body = [CellRow(row.line, tuple(map(row.cell, range(len(columns))))) for row in rows[start:end]]
    pairs, notices = read_records(body, columns, sheet.headers)
    notices += [
        *quote_each(NoticeCode.TITLE_LEFT_OUT, [row.as_line() for row in rows[:start] if row is not header]),
        *sheet.column_notices(is_guess=not (chosen or _names_pairs(meanings_of(sheet.headers)))),
        *(_extra_cells(header, rows[start:end]) if header and not chosen else []),
        *text_after_list([row.as_line() for row in rows[end:]]),
    ]
    return Roster(tuple(pairs), tuple(notices), tuple(columns), sheet.headers, sheet.sample)


def _names_pairs(columns: Sequence[Column]) -> bool:
    return Column.NAME in columns or Column.PLAYER in columns


def _once_each(columns: Sequence[Column]) -> list[Column]:
    return [
        Column.IGNORED if each in _ONE_COLUMN_ONLY and each in columns[:n] else each for n, each in enumerate(columns)
    ]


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
