"""From the rows of a table, once its columns are known, to pairs."""

import re
from collections.abc import Sequence

from tournament.rosters.lines import quote_each
from tournament.rosters.markers import place_number
from tournament.rosters.roster import Column, Notice, Pair, Problem, notice
from tournament.rosters.rows import Row

_TOTAL = re.compile(r"(sub)?total(es|s)?( (de )?(parejas|parelles|pairs|general))?[\W\d]*", re.IGNORECASE)
_RULE = re.compile(r"[-=_:· ]+")
_PLACEHOLDER = re.compile(r"[-–—?]+|#?n/[ad]|null|#[¡¿]?[a-z/0]+[!?]", re.IGNORECASE)
# From the surest to the least sure, as "y" and a comma also occur inside one person's name.
_BETWEEN_PEOPLE = [re.compile(pattern) for pattern in (r"[/;&+]| - ", r" (?:y|i|e|and) ", ",")]


def read_records(
    rows: Sequence[Row], columns: Sequence[Column], headers: tuple[str, ...]
) -> tuple[list[Pair], list[Notice]]:
    pairs, notices, split = [], [], []
    order = _reading_order(headers)
    for row in rows:
        cells = _by_meaning(row, columns, order)
        pair = _pair(row.line, cells, columns)
        if row.cells == headers or _is_furniture(row) or not pair.name:
            is_empty_place = pair.number is not None and len(row.filled) == 1
            notices += quote_each(Problem.EMPTY_PLACE if is_empty_place else Problem.LINE_LEFT_OUT, [row.as_line()])
            continue
        pairs.append(pair)
        if cells[Column.NUMBER] and pair.number is None:
            notices.append(notice(Problem.BAD_NUMBER, row.line, text=cells[Column.NUMBER][0]))
        for column, people in ((Column.PLAYER, pair.players), (Column.SUBSTITUTE, pair.substitutes)):
            if len(people) > len(cells[column]):
                split.append(notice(Problem.PLAYERS_SPLIT, row.line, text=cells[column][0]))
    return pairs, notices + split[:1]


def _reading_order(headers: Sequence[str]) -> list[int]:
    """Player 1 comes before player 2, wherever their columns stand."""
    return sorted(range(len(headers)), key=lambda index: re.findall("[0-9]", headers[index])[:1])


def _by_meaning(row: Row, columns: Sequence[Column], order: Sequence[int]) -> dict[Column, list[str]]:
    cells: dict[Column, list[str]] = {column: [] for column in Column}
    for column, cell in ((columns[index], row.cells[index]) for index in order):
        if cell and not _PLACEHOLDER.fullmatch(cell):
            cells[column].append(cell)
    return cells


def _is_furniture(row: Row) -> bool:
    """Totals, ruled lines and comments."""
    text = row.as_line().text
    return bool(_TOTAL.fullmatch(text) or _RULE.fullmatch(text)) or text.startswith("# ")


def _pair(line: int, cells: dict[Column, list[str]], columns: Sequence[Column]) -> Pair:
    players = _people(cells[Column.PLAYER], may_share_cell=columns.count(Column.PLAYER) == 1)
    return Pair(
        name="".join(cells[Column.NAME]) or " / ".join(players),
        players=players,
        club="".join(cells[Column.CLUB]),
        substitutes=_people(cells[Column.SUBSTITUTE], may_share_cell=columns.count(Column.SUBSTITUTE) == 1),
        number=place_number("".join(cells[Column.NUMBER])) or None,
        phone=" / ".join(cells[Column.PHONE]),
        document=" / ".join(cells[Column.DOCUMENT]),
        line=line,
    )


def _people(cells: Sequence[str], may_share_cell: bool) -> tuple[str, ...]:
    for separator in _BETWEEN_PEOPLE if cells and may_share_cell else ():
        people = [person.strip() for person in separator.split(cells[0]) if person.strip()]
        if len(people) > 1:
            return tuple(people)
    return tuple(cells)
