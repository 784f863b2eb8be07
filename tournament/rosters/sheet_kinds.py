"""Finds a sheet's header and what each column means. Each kind of sheet gives the words that it knows."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import zip_longest

from tournament.rosters.names import search_key
from tournament.rosters.rows import ROWS_TO_JUDGE_BY, CellRow

IGNORED = "ignored"
_LONGEST_HEADER = 120
_MOST_TITLES = 2  # of several cells
_WORD = re.compile(r"[0-9]+(?:er|do|da|st|nd|rd|th|[rnoat])\b|[^\W\d_]+|\d+|[%+]|(?<= )-$|^#$")

CellTest = Callable[[str], object]


class SheetKind:
    """Says, in small tables, what the columns of one kind of sheet can mean."""

    headers: Sequence[tuple[str, str]]  # each meaning with a pattern of `header_key`. The first that fits wins
    enough: Sequence[set[str]]  # a header names two columns, and among them all those of one of these sets
    not_in_a_header = re.compile("(?!)")  # it is looked for in the row's cells, joined by tabs
    has_dates = False  # so a line that starts with one need not be a chat's
    never_the_same: Collection[str] = ()  # the columns in which "ídem" need not mean the cell above
    merged: Sequence[Sequence[str]] = ()  # the columns whose blank cells are the one above, from the widest span in

    def meaning_of(self, header: str) -> str:
        key = header_key(header)
        return next((meaning for meaning, pattern in self.headers if re.fullmatch(pattern, key)), IGNORED)

    def named_by(self, cells: Sequence[str]) -> list[str]:
        """Returns what each cell means if its row is the header."""
        if self.not_in_a_header.search("\t".join(cells)):
            return [IGNORED] * len(cells)
        return self.settle([*map(self.meaning_of, cells)], [*map(header_key, cells)])

    def known_in(self, cells: Sequence[str]) -> list[str]:
        return [each for each in self.named_by(cells) if each != IGNORED]

    def is_header(self, cells: Sequence[str]) -> bool:
        known = self.known_in(cells)
        return len(known) > 1 and any(each.issubset(known) for each in self.enough)

    def find_header(self, rows: Sequence[CellRow]) -> CellRow | None:
        """Returns the first row that is plainly a header, or the first of all if it may be one and has rows below."""
        rows = rows[:ROWS_TO_JUDGE_BY]
        full = [row for row in rows if len(row.filled) > 1]
        header = next((row for row in full if self.is_header(row.cells)), None)
        if full and (not header or full.index(header) > _MOST_TITLES):
            known = self.known_in(full[0].cells)
            return full[0] if self.opens_a_table(known, is_mostly_cells=len(full) > len(rows) / 2) else header
        return header

    def with_headers_joined(self, rows: Sequence[CellRow]) -> list[CellRow]:
        """Returns the rows, with each header that takes two of them as one."""
        kept: list[CellRow] = []
        for row in rows:
            if kept and (header := self._joined(kept[-1], row)):
                kept[-1] = header
            else:
                kept.append(row)
        return kept

    def _joined(self, upper: CellRow, lower: CellRow) -> CellRow | None:
        """Returns one header if a cell spans several below it, as "Result" over "Home" and "Away", and that helps."""
        below = [place for place, cell in enumerate(lower.cells) if cell]
        spans = any(place - 1 in below and upper.cell(place) in ("", upper.cell(place - 1)) for place in below)
        if not spans or any(self.not_in_a_header.search("\t".join(row.cells)) for row in (lower, upper)):
            return None
        if not any(self.meaning_of(cell) != IGNORED for cell in upper.filled):
            return None
        cells, over = [], ""
        for top, own in zip_longest(upper.cells, lower.cells, fillvalue=""):
            over = (top or over) if own else ""
            ways = [f"{over or top} {own}".strip(), f"{own} {over}".strip()]
            ways += [own] * ((upper.cells + lower.cells).count(own) == 1)  # or else it needs the one above
            cells.append(next((way for way in ways if self.meaning_of(way) != IGNORED), ways[0]))
        header, known = CellRow(upper.line, tuple(cells)), len(self.known_in(cells))
        helps = all(
            known + self.is_header(other.cells) > len(self.known_in(one.cells))
            for one, other in ((upper, lower), (lower, upper))
        )
        is_understood = mostly(lambda cell: self.meaning_of(cell) != IGNORED, map(header.cell, below))
        return self.find_header([header]) if helps and is_understood else None

    def opens_a_table(self, _known: Sequence[str], /, *, is_mostly_cells: bool) -> bool:
        """Returns whether a first row that names these columns is a header, though they are not `enough`."""
        return False

    def starts_another_table(self, row: CellRow, _above: CellRow, _header: CellRow, /) -> bool:
        return self.is_header(row.cells)

    def settle(self, columns: list[str], keys: Sequence[str]) -> list[str]:
        """Returns the meanings, with those mended that depend on the other headers."""
        raise NotImplementedError

    def guess(self, columns: list[str], headers: Sequence[str], body: Sequence[CellRow], /) -> list[str]:
        """Returns the meanings, with what the cells tell. With no header, each of `headers` is empty."""
        raise NotImplementedError

    def columns_of_row(self, _cells: Sequence[str], _header: CellRow | None) -> list[str] | None:
        """Returns the meanings of one row's cells, if it has a shape of its own, as a line typed by hand may."""
        return None

    def split(self, line: str) -> tuple[str, ...]:
        """Returns the cells of a line that has no separator, in a sheet with no header."""
        return (line,)


def header_key(header: str) -> str:
    """Returns a header's plain words: "Jugador/a_1" gives "jugador a 1", "D.N.I." "dni", and "1.er" "1er"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", header[:_LONGEST_HEADER])
    return " ".join(_WORD.findall(re.sub(r"(?<=\b\w)\.(?=[a-z]\b|er\b|d[oa]\b)", "", search_key(spaced))))


def mostly(test: CellTest, cells: Iterable[str]) -> bool:
    """Returns whether most of the cells that hold something pass a test."""
    passed = [bool(test(cell[:_LONGEST_HEADER])) for cell in cells if cell]
    return sum(passed) > len(passed) / 2


def shape_of(cells: Sequence[str], shapes: Mapping[str, CellTest]) -> str:
    """Returns the first of `shapes` that most of a column's cells have, or ""."""
    return next((shape for shape, test in shapes.items() if mostly(test, cells)), "")


def once_each(columns: Sequence[str], single: Collection[str]) -> list[str]:
    """Leaves out a column that repeats one of the meanings of which there can be only one."""
    return [IGNORED if each in single and each in columns[:place] else each for place, each in enumerate(columns)]


def without_second_table(columns: Sequence[str], keys: Sequence[str], single: str) -> list[str]:
    """Leaves out a table that stands to the right of the first, whose headers it repeats."""
    start = next((place for place, key in enumerate(keys) if key), 0)
    again = next((n for n in range(start + 2, len(keys)) if keys[n] == keys[start]), len(keys))
    is_whole = single in columns[:again] and single in columns[again:]
    return [IGNORED if is_whole and place >= again else each for place, each in enumerate(columns)]
