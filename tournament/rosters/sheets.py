"""Reads any kind of sheet as rows with named columns. Each kind says only what its headers mean."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, islice, zip_longest

from tournament.rosters.lines import lines_of, quote_each, take_marks
from tournament.rosters.names import search_key
from tournament.rosters.roster import MAX_SHEET_LINES, NoticeCode, RosterNotice, notice
from tournament.rosters.rows import ROWS_TO_JUDGE_BY, CellRow
from tournament.rosters.separators import find_separator, split_by_any

IGNORED = "ignored"
SAMPLE_ROWS = 3
_LONGEST_HEADER = 120
_NOTHING = re.compile(r"[-–—?]*")
_WORD = re.compile(r"[0-9]+(?:er|do|da|st|nd|rd|th|[rnoat])\b|[^\W\d_]+|\d+|[%+]|(?<= )-$|^#$")
# How the headers of Tanteo's own files start, and their columns that one kind of sheet or another has no use for.
# An older results file lacks each game's points, and there the totals are a loss.
_OWN_FILE = re.compile(
    r"((fase|stage);(grupo?|group)|temporada|season);(puesto|posicio|rank|.*;(parciale?s|each game))(;|$)"
)
_OWN_COLUMN = re.compile(
    r"fase|stage|temporada|season|puesto|posicio|rank|numero|number|partida|match|jugad[ae]s|played|ganadas|guanyades"
    r"|won|perdidas|perdudes|lost|\w+ (a favor|en contra|won|lost)|(puntos|punts|points) (a|b|for|against|de ll?iga)"
    r"|league points|observacione?s|remarks|victori[ae]s de.* rivale?s|rivals wins|sin ceder|sense cedir|sweeps"
    r"|p[oe]r que este (puesto|lloc)|why this place"
)

CellTest = Callable[[str], object]


class SheetKind:
    """Says, in small tables, what the columns of one kind of sheet can mean."""

    headers: Sequence[tuple[str, str]]  # each meaning with a pattern of `header_key`. The first that fits wins
    enough: Sequence[set[str]]  # a header names two columns, and among them all those of one of these sets
    not_in_a_header = re.compile("(?!)")  # it is looked for in the row's cells, joined by tabs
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
        """Returns the first row that is plainly a header, or else the table's first if that may be one."""
        rows = rows[:ROWS_TO_JUDGE_BY]
        full = [row for row in rows if len(row.filled) > 1]
        header = next((row for row in full if self.is_header(row.cells)), None)
        if full and not header:
            known = self.known_in(full[0].cells)
            return full[0] if self.opens_a_table(known, is_mostly_cells=len(full) > len(rows) / 2) else None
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

    def starts_another_table(self, cells: Sequence[str], _first: CellRow, /) -> bool:
        return self.is_header(cells)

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


@dataclass(frozen=True, slots=True)
class NamedRow:
    source: CellRow
    table: "NamedSheet"  # the one whose header it is under
    cells: tuple[tuple[str, str], ...]  # each with its column's meaning. Empty ones are left out
    carried: tuple[str, ...] = ()  # the columns that it took from the row above

    @property
    def line(self) -> int:
        return self.source.line

    @property
    def text(self) -> str:
        return self.source.as_line().text

    @property
    def is_too_long(self) -> bool:
        header = self.table.header
        return bool(header and self.line > header.line and any(self.source.cells[len(header.cells) :]))

    def all(self, meaning: str) -> list[str]:
        return [cell for column, cell in self.cells if column == meaning]

    def get(self, meaning: str) -> str:
        return " ".join(self.all(meaning))


@dataclass(frozen=True)
class NamedSheet:
    header: CellRow | None
    body: Sequence[CellRow]  # without the header, and the titles above it
    columns: tuple[str, ...]
    headers: tuple[str, ...]
    sample: tuple[tuple[str, ...], ...]
    is_chosen: bool  # the organizer gave a column another meaning
    rows: Sequence[NamedRow] = ()  # without the header, and with the titles
    notices: tuple[RosterNotice, ...] = ()

    @property
    def unread(self) -> list[int]:
        """Returns the places of the columns that hold something and are not read, but for those that Tanteo wrote."""
        keys = [*map(header_key, self.headers)]
        own = {
            place for place, key in enumerate(keys) if _OWN_FILE.match(";".join(keys)) and _OWN_COLUMN.fullmatch(key)
        }
        ignored = (place for place, column in enumerate(self.columns) if column == IGNORED and place not in own)
        return [place for place in ignored if any(_has(row.cell(place)) for row in self.body)]

    def column_notices(self, *, is_guess: bool) -> list[RosterNotice]:
        first = self.header or next(iter(self.body), None)
        line = first.line if first else None
        unread = [notice(NoticeCode.COLUMN_IGNORED, line, column=n + 1, header=self.headers[n]) for n in self.unread]
        # A row longer than its header often has a separator inside a name, which shifts its other cells.
        long = [row.source.as_line() for row in self.rows if row.is_too_long and not self.is_chosen]
        guessed = [notice(NoticeCode.COLUMNS_GUESSED, line)] * bool(is_guess and first)
        return guessed + unread + quote_each(NoticeCode.EXTRA_CELLS, long)


def read_sheet(text: str, kind: SheetKind, chosen: Sequence[str] = (), taken: Collection[int] = ()) -> NamedSheet:
    """Returns a text's rows, or raises `RosterError`.

    `chosen` replaces the meanings that an earlier reading gave, and `taken` has struck lines to read all the same.
    """
    lines, struck, notices = take_marks(lines_of(text, MAX_SHEET_LINES, NoticeCode.TOO_MANY_LINES))
    sheet = name_rows(split_by_any(lines, find_separator(lines, kind.find_header, expect_columns=True)), kind, chosen)
    left_out = struck.difference(taken)  # only now, since the rows below one may have its merged cells
    notices += quote_each(NoticeCode.STRUCK_OUT, [row.source.as_line() for row in sheet.rows if row.line in left_out])
    rows = [row for row in sheet.rows if row.line not in left_out]
    return replace(sheet, rows=rows, notices=(*sheet.notices, *notices))


def name_rows(rows: Sequence[CellRow], kind: SheetKind, chosen: Sequence[str]) -> NamedSheet:
    rows = kind.with_headers_joined(rows)
    if not (header := kind.find_header(rows)):
        rows = [CellRow(row.line, kind.split(row.cells[0])) if len(row.cells) == 1 else row for row in rows]
    sheet = _name_columns(rows, header, kind, chosen)
    notices: list[RosterNotice] = []
    named = list(_named_rows(rows, sheet, kind, notices))
    return replace(sheet, rows=named, notices=tuple(notices))


def _name_columns(
    rows: Sequence[CellRow], header: CellRow | None, kind: SheetKind, chosen: Sequence[str]
) -> NamedSheet:
    table = list(dropwhile(lambda row: row is not header if header else len(row.filled) < 2, rows))
    body, width = table[bool(header) :], max((len(row.cells) for row in table), default=0)
    headers = tuple(header.cell(place) if header else "" for place in range(width))
    usual = kind.guess(kind.named_by(headers), headers, body)
    read, columns = ((*each, *[IGNORED] * width)[:width] for each in (usual, chosen or usual))
    sample = tuple(islice((row.cells for row in body if len(row.filled) > 1), SAMPLE_ROWS))
    return NamedSheet(header, body, columns, headers, sample, is_chosen=columns != read)


def _named_rows(
    rows: Sequence[CellRow], sheet: NamedSheet, kind: SheetKind, notices: list[RosterNotice]
) -> Iterator[NamedRow]:
    """Yields the rows. A later header starts another table, with a notice, and a line of one cell ends merged ones."""
    header, table = sheet.header, sheet
    above: dict[str, str] = {}
    for place, row in enumerate(rows):
        if header and row.line < header.line:
            yield NamedRow(row, table, tuple((IGNORED, cell) for cell in row.filled))
        elif header and (row.cells == header.cells or kind.starts_another_table(row.cells, header)):
            table, above = sheet, {}
            if kind.named_by(row.cells) == kind.named_by(header.cells):
                continue
            if rows[place - 1] is header:  # no row would be read as the preview's columns say
                notices += quote_each(NoticeCode.HEADER_LEFT_OUT, [row.as_line()])
            else:
                table = _name_columns(rows[place : place + 1 + SAMPLE_ROWS], row, kind, ())
                notices += quote_each(NoticeCode.OTHER_HEADER, [row.as_line()]) + table.column_notices(is_guess=False)
        else:
            meanings = (not table.is_chosen and kind.columns_of_row(row.cells, table.header)) or table.columns
            cells = [(column, cell) for column, cell in zip(meanings, row.cells, strict=False) if _has(cell)]
            spans = [
                {each: row.cell(meanings.index(each)) for each in span if each in meanings} for span in kind.merged
            ]
            carried = tuple(_merged_with(spans, above)) if len(row.filled) > 1 else ()
            cells += [(column, above[column]) for column in carried]
            above = dict(cells) if len(row.filled) > 1 else {}
            yield NamedRow(row, table, tuple(cells), carried)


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
