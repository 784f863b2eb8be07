"""Interprets the rows of a table of pairs, and tells of what is around it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tournament.rosters.groups import with_groups_completed
from tournament.rosters.headers import LIST, SINGLE, names_pairs
from tournament.rosters.lines import quote_each, text_after_list
from tournament.rosters.names import is_a_nickname, two_people_in
from tournament.rosters.records import is_a_note, read_records
from tournament.rosters.roster import Column, NoticeCode, Pair, Roster, RosterNotice, notice
from tournament.rosters.rows import CellRow
from tournament.rosters.sheet_kinds import once_each
from tournament.rosters.sheets import NamedSheet

_FEWEST_ALIKE = 2
_WORDS_IN_A_NAME = 2  # a short name may be of a pair whose players are not known yet


def read_table(sheet: NamedSheet, absent: Collection[int]) -> Roster:
    """Returns a table's pairs. Those of the `absent` lines are among them, but such a player joins no pair."""
    start = min((row.line for row in sheet.body), default=0)
    titles = [row.source for row in sheet.rows if row.line < start]
    rows = sheet.rows[len(titles) :]
    end = _start_of_footnotes([row.source for row in rows])
    notes = [row.source for row in rows[end:]]
    pairs, notices = [], [*sheet.notices]
    for table, own in groupby(rows[:end], key=lambda row: row.table):
        body = [row.source for row in own]
        read, about = read_records(body, _meanings(table), table.headers, absent)
        pairs += read
        notices += [*about, *_unlike_the_others(read, body, titles)]
    pairs, about_groups = with_groups_completed(pairs)
    sheet = replace(sheet, body=[row for row in sheet.body if not notes or row.line < notes[0].line])
    notices += [
        *about_groups,
        *quote_each(NoticeCode.TITLE_LEFT_OUT, [row.as_line() for row in titles]),
        *text_after_list([row.as_line() for row in notes]),
        *sheet.column_notices(is_guess=not (sheet.is_chosen or names_pairs(LIST.named_by(sheet.headers)))),
    ]
    return Roster(tuple(pairs), tuple(notices), _meanings(sheet), sheet.headers, sheet.sample)


def _meanings(table: NamedSheet) -> tuple[Column, ...]:
    return tuple(map(Column, once_each(table.columns, SINGLE)))


def _unlike_the_others(
    pairs: Sequence[Pair], rows: Sequence[CellRow], titles: Sequence[CellRow]
) -> Iterator[RosterNotice]:
    """Points out notes, and lone cells that may be notes where every other row names its players."""
    lone = {row.line: row.filled[0] for row in rows if len(row.filled) == 1}
    notes = {row.line for row in rows if is_a_note(row) or any(row.filled == title.filled for title in titles)}
    full = [pair for pair in pairs if pair.line not in lone and pair.line not in notes]
    have_players = len(full) >= _FEWEST_ALIKE and all(len(pair.players) > 1 for pair in full)
    in_capitals = all(pair.name.isupper() for pair in full)
    for pair in pairs if full else ():
        text = lone.get(pair.line, "")
        is_odd = text and have_players and not (pair.players[1:] or two_people_in(pair.name) or is_a_nickname(text))
        if pair.line in notes or (is_odd and (len(text.split()) > _WORDS_IN_A_NAME or text.isupper() > in_capitals)):
            yield notice(NoticeCode.NOT_LIKE_THE_OTHERS, pair.line, text=pair.name)
        elif is_odd:
            yield notice(NoticeCode.MAYBE_NOT_A_PAIR, pair.line, text=pair.name)


def _start_of_footnotes(rows: Sequence[CellRow]) -> int:
    """Lone cells below a gap are notes, unless pairs above them also fill just one cell."""
    lone = next((n for n, row in enumerate(rows) if len(row.filled) == 1 and not row.filled[0].isdigit()), 0)
    is_apart = lone and rows[lone].line > rows[lone - 1].line + 1
    return lone if is_apart and all(len(row.filled) == 1 for row in rows[lone:]) else len(rows)
