"""Splits lines into cells. Unlike in the csv module, a stray quote never swallows the lines after it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from tournament.rosters.lines import Line
from tournament.rosters.names import clean
from tournament.rosters.roster import MAX_COLUMNS, NoticeCode, RosterError, notice

_INSIDE_QUOTES = r'(?:[^"]|"")*+'
_FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")  # which a CSV has before a name that Excel would run
_MAX_CELL_LINES = 20
ROWS_TO_JUDGE_BY = 40


@dataclass(frozen=True, slots=True)
class CellRow:
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def as_line(self) -> Line:
        return Line(self.line, " · ".join(self.filled))


HeaderFinder = Callable[[Sequence[CellRow]], CellRow | None]


def all_rows(lines: Sequence[Line], separator: str) -> list[CellRow]:
    rows = []
    for row in _rows(lines, separator):
        if len(row.cells) > MAX_COLUMNS:
            raise RosterError(notice(NoticeCode.TOO_MANY_COLUMNS, row.line, limit=MAX_COLUMNS))
        rows.append(row)
    return rows


def first_rows(lines: Sequence[Line], separator: str) -> list[CellRow]:
    return list(islice(_rows(lines, separator), ROWS_TO_JUDGE_BY))


def unquoted(text: str) -> str:
    quoted = re.fullmatch(f'"({_INSIDE_QUOTES})"', text)
    return quoted[1].replace('""', '"') if quoted else text


def _rows(lines: Sequence[Line], separator: str) -> Iterator[CellRow]:
    start = 0
    while start < len(lines):
        end = _last_line_of_row(lines, start, separator) + 1
        row = CellRow(lines[start].number, _cells(" ".join(line.text for line in lines[start:end]), separator))
        if row.filled:
            yield row
        start = end


def _last_line_of_row(lines: Sequence[Line], start: int, separator: str) -> int:
    text = lines[start].text
    if text.count('"') % 2 == 0 or not re.search(f'(?:^|[{separator}]) *+"{_INSIDE_QUOTES}$', text):
        return start
    for index in range(start + 1, min(start + _MAX_CELL_LINES, len(lines))):
        if lines[index].text.count('"') % 2:
            return index if re.match(f'{_INSIDE_QUOTES}" *(?:[{separator}]|$)', lines[index].text) else start
    return start


def _cells(text: str, separator: str) -> tuple[str, ...]:
    pattern = rf'[{separator}]([ \xa0]*+"{_INSIDE_QUOTES}"[ \xa0]*+(?=[{separator}]|$)|[^{separator}]*)'
    found = islice(re.finditer(pattern, separator + text.rstrip(separator + " ")), MAX_COLUMNS + 1)
    return tuple(_FORMULA_GUARD.sub("", clean(unquoted(cell[1].strip()))) for cell in found)
