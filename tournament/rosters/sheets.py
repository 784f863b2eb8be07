"""Reads any kind of sheet as rows with named columns."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, islice, pairwise

from tournament.rosters.lines import lines_of, quote_each, take_marks
from tournament.rosters.roster import MAX_SHEET_LINES, NoticeCode, RosterNotice, notice
from tournament.rosters.rows import CellRow
from tournament.rosters.separators import find_separator, split_by_any
from tournament.rosters.sheet_kinds import IGNORED, SheetKind, header_key

SAMPLE_ROWS = 3
_NOTHING = re.compile(r"[-–—?]*")
DITTO = re.compile(r"[ií]dem\.?", re.IGNORECASE)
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
        if not header or self.line < header.line or self.table.is_chosen:
            return False
        return any(self.source.cells[len(header.cells) :])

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
    left_out: Collection[int] = ()  # the lines of struck rows, which still give a heading or a year to those below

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
        long = [row.source.as_line() for row in self.rows if row.is_too_long]
        guessed = [notice(NoticeCode.COLUMNS_GUESSED, line)] * bool(is_guess and first)
        return guessed + unread + quote_each(NoticeCode.EXTRA_CELLS, long)


def read_sheet(text: str, kind: SheetKind, chosen: Sequence[str] = (), taken: Collection[int] = ()) -> NamedSheet:
    """Returns a text's rows, or raises `RosterError`.

    `chosen` replaces the meanings that an earlier reading gave, and `taken` has struck lines to read all the same.
    """
    lines, struck, notices = take_marks(lines_of(text, MAX_SHEET_LINES, NoticeCode.TOO_MANY_LINES), kind.has_dates)
    sheet = name_rows(split_by_any(lines, find_separator(lines, kind.find_header, expect_columns=True)), kind, chosen)
    left_out = struck.difference(taken)
    notices += quote_each(NoticeCode.STRUCK_OUT, [row.source.as_line() for row in sheet.rows if row.line in left_out])
    return replace(sheet, left_out=left_out, notices=(*sheet.notices, *notices))


def name_rows(rows: Sequence[CellRow], kind: SheetKind, chosen: Sequence[str]) -> NamedSheet:
    """Returns the first table's columns, and the rows of all."""
    rows = kind.with_headers_joined(rows)
    if not (header := kind.find_header(rows)):
        rows = [CellRow(row.line, kind.split(row.cells[0])) if len(row.cells) == 1 else row for row in rows]
    start = rows.index(header) if header else 0
    parts, notices = _parts(rows[start:], header, kind)
    sheet = _name_columns(header, [row for over, part in parts if over is header for row in part], kind, chosen)
    named = [NamedRow(row, sheet, tuple((IGNORED, cell) for cell in row.filled)) for row in rows[:start]]
    for over, part in parts:
        table = sheet
        if over and over is not header:
            table = _later_table(over, part, kind, sheet)
            notices += quote_each(NoticeCode.OTHER_HEADER, [over.as_line()]) + table.column_notices(is_guess=False)
        named += _named_rows(part, table, kind)
    return replace(sheet, rows=named, notices=tuple(notices))


def _later_table(header: CellRow, rows: Sequence[CellRow], kind: SheetKind, first: NamedSheet) -> NamedSheet:
    """Names a table's columns. Where the organizer chose the first table's, a like header means the same here."""
    table = _name_columns(header, rows, kind, ())
    if not first.is_chosen:
        return table
    meant = {header_key(text): each for text, each in zip(first.headers, first.columns, strict=True) if text}
    columns = tuple(meant.get(header_key(text), each) for text, each in zip(table.headers, table.columns, strict=True))
    return replace(table, columns=columns, is_chosen=columns != table.columns)


def _parts(
    rows: Sequence[CellRow], header: CellRow | None, kind: SheetKind
) -> tuple[list[tuple[CellRow | None, list[CellRow]]], list[RosterNotice]]:
    """Parts the rows at each header. Rows under one that means the same as the first are returned with the first."""
    if not header:
        return [(None, list(rows))], []
    parts: list[tuple[CellRow | None, list[CellRow]]] = [(header, [])]
    notices = []
    for above, row in pairwise(rows):
        if not (row.cells == header.cells or kind.starts_another_table(row, above, header)):
            parts[-1][1].append(row)
        elif kind.named_by(row.cells) == kind.named_by(header.cells):
            parts.append((header, []))
        elif above is header:  # no row would be read as the preview's columns say
            notices += quote_each(NoticeCode.HEADER_LEFT_OUT, [row.as_line()])
        else:
            parts.append((row, []))
    return parts, notices


def _name_columns(
    header: CellRow | None, rows: Sequence[CellRow], kind: SheetKind, chosen: Sequence[str]
) -> NamedSheet:
    body = list(dropwhile(lambda row: not header and len(row.filled) < 2, rows))
    width = max((len(row.cells) for row in (header, *body) if row), default=0)
    headers = tuple(header.cell(place) if header else "" for place in range(width))
    usual = kind.guess(kind.named_by(headers), headers, body)
    read, columns = ((*each, *[IGNORED] * width)[:width] for each in (usual, chosen or usual))
    sample = tuple(islice((row.cells for row in body if len(row.filled) > 1), SAMPLE_ROWS))
    return NamedSheet(header, body, columns, headers, sample, is_chosen=columns != read)


def _named_rows(rows: Sequence[CellRow], table: NamedSheet, kind: SheetKind) -> Iterator[NamedRow]:
    """Yields a table's rows, with the cells that they share with the row above. A line of one cell ends merged ones."""
    above: dict[str, str] = {}
    last = CellRow(0, ())
    for row in rows:
        if any(map(DITTO.fullmatch, row.cells)):
            same = {n: last.cell(n) for n, each in enumerate(table.columns) if each not in kind.never_the_same}
            read = ((DITTO.fullmatch(cell) and same.get(n)) or cell for n, cell in enumerate(row.cells))
            row = CellRow(row.line, tuple(read))
        meanings = (not table.is_chosen and kind.columns_of_row(row.cells, table.header)) or table.columns
        cells = [(column, cell) for column, cell in zip(meanings, row.cells, strict=False) if _has(cell)]
        spans = [{each: row.cell(meanings.index(each)) for each in span if each in meanings} for span in kind.merged]
        carried = tuple(_merged_with(spans, above)) if len(row.filled) > 1 else ()
        cells += [(column, above[column]) for column in carried]
        above, last = dict(cells) if len(row.filled) > 1 else {}, row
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
