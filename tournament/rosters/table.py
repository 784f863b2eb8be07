"""Interprets the rows of a table of pairs, and tells of what is around it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tournament.rosters.headers import LIST, SINGLE, names_pairs
from tournament.rosters.lines import quote_each, text_after_list
from tournament.rosters.records import read_records
from tournament.rosters.roster import Column, NoticeCode, Roster
from tournament.rosters.rows import CellRow
from tournament.rosters.sheets import NamedSheet, once_each


def read_table(sheet: NamedSheet) -> Roster:
    end = _start_of_footnotes(sheet.body)
    sheet, notes = replace(sheet, body=sheet.body[:end]), sheet.body[end:]
    lines, pairs, notices = {row.line for row in sheet.body}, [], [*sheet.notices]
    for table, rows in groupby((row for row in sheet.rows if row.line in lines), key=lambda row: row.table):
        own, about = read_records([row.source for row in rows], _meanings(table), table.headers)
        pairs += own
        notices += about
    titles = [row.source.as_line() for row in sheet.rows if row.line < min(lines, default=0)]
    notices += quote_each(NoticeCode.TITLE_LEFT_OUT, titles) + text_after_list([row.as_line() for row in notes])
    notices += sheet.column_notices(is_guess=not (sheet.is_chosen or names_pairs(LIST.named_by(sheet.headers))))
    return Roster(tuple(pairs), tuple(notices), _meanings(sheet), sheet.headers, sheet.sample)


def _meanings(table: NamedSheet) -> tuple[Column, ...]:
    return tuple(map(Column, once_each(table.columns, SINGLE)))


def _start_of_footnotes(rows: Sequence[CellRow]) -> int:
    """Lone cells below a gap are notes, unless pairs above them also fill just one cell."""
    lone = next((n for n, row in enumerate(rows) if len(row.filled) == 1 and not row.filled[0].isdigit()), 0)
    is_apart = lone and rows[lone].line > rows[lone - 1].line + 1
    return lone if is_apart and all(len(row.filled) == 1 for row in rows[lone:]) else len(rows)
