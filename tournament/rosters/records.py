"""Turns the rows of a table into pairs, once its columns are known."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tournament.rosters.headers import names_a_substitute
from tournament.rosters.homes import day_and_hour
from tournament.rosters.lines import Line, quote_each
from tournament.rosters.markers import place_number
from tournament.rosters.names import named_after, search_key
from tournament.rosters.private import Sieve
from tournament.rosters.roster import Column, NoticeCode, Pair, RosterNotice, notice
from tournament.rosters.rows import CellRow

_TOTAL = re.compile(r"(sub)?total(es|s)?( (de )?(parejas|parelles|pairs|general))?[\W\d]*", re.IGNORECASE)
_MOST_IN_A_PAIR = 6  # with its substitutes
_BARE_HOUR = re.compile(r"(?<![0-9:.,'h])[1-9]([:.,'h][0-9]{2})? ?h?$")
_RULE = re.compile(r"[-=_:· ]+")
_PAGE = re.compile(r"(p[aáà]g(ina|e|\.)?|hoja|full) [0-9].*|(nota|note|aviso|av[ií]s|ojo):", re.IGNORECASE)
_NOTE = re.compile(r"\* |\w: |[0-9]/[0-9]|[€$]|^- [0-9]+ -$")
PLACEHOLDER = re.compile(r"[-–—?]+|#?n/[ad]|null|#[¡¿]?[a-z/0]+[!?]", re.IGNORECASE)
# From the surest to the least sure, as "y" and a comma also occur inside one person's name.
_BETWEEN_PEOPLE = [re.compile(pattern) for pattern in (r"[/;&+]| - ", r" (?:y|i|e|and) ", ",")]
_PUBLIC = (Column.NAME, Column.PLAYER, Column.SUBSTITUTE, Column.CLUB, Column.SURNAME, Column.VENUE)


def read_records(
    rows: Sequence[CellRow], columns: Sequence[Column], headers: tuple[str, ...], absent: Collection[int]
) -> tuple[list[Pair], list[RosterNotice]]:
    pairs, notices, split, keys = [], [], [], []
    order, owners = _reading_order(headers), surname_owners(columns, headers)
    with_surnames = {columns[owner] for owner in owners.values()}
    shared = {column for column in columns if columns.count(column) == 1} - with_surnames
    for row in rows:
        sieve = Sieve()
        cells = _by_meaning(_with_surnames(_values(row, columns, sieve), owners), columns, order)
        pair = sieve.added_to(_pair(row.line, cells, shared))
        if _is_furniture(row) or not pair.name:
            is_empty_place = pair.number is not None and len(row.filled) == 1
            notices += quote_each(
                NoticeCode.EMPTY_PLACE if is_empty_place else NoticeCode.LINE_LEFT_OUT, [row.as_line()]
            )
            continue
        pair, unread = _with_home_time(pair, cells)
        pairs.append(pair)
        keys.append("".join(cells[Column.NAME] or cells[Column.NUMBER]))
        notices += [*sieve.notices(pair), *unread]
        if cells[Column.NUMBER] and pair.number is None:
            notices.append(notice(NoticeCode.BAD_NUMBER, row.line, text=cells[Column.NUMBER][0]))
        for column, people in ((Column.PLAYER, pair.players), (Column.SUBSTITUTE, pair.substitutes)):
            if len(people) > len(cells[column]):
                split.append(notice(NoticeCode.PLAYERS_SPLIT, row.line, text=cells[column][0]))
    notes = {row.line for row in rows if is_a_note(row)}
    keyed = [(pair, key) for pair, key in zip(pairs, keys, strict=True) if pair.line not in notes]
    if joined := _one_player_a_row(keyed, absent):
        pairs = sorted([*joined, *(pair for pair in pairs if pair.line in notes)], key=lambda pair: pair.line)
        notices = [notice(NoticeCode.ROWS_JOINED, joined[0].line), *notices]
        crowded = [Line(pair.line, ", ".join(pair.players)) for pair in joined if len(pair.players) > 2]
        notices += quote_each(NoticeCode.MORE_THAN_TWO, crowded)
    return pairs, notices + split[:1]


def is_a_note(row: CellRow) -> bool:
    return any(map(_PAGE.fullmatch, row.cells)) or (len(row.filled) == 1 and bool(_NOTE.search(row.filled[0])))


def _one_player_a_row(rows: Sequence[tuple[Pair, str]], absent: Collection[int]) -> list[Pair]:
    """Returns the pairs of a table that has a row for each player, or none if it is not one.

    A row's key is its pair's name or number, which a merged cell gives only once. An `absent` row stays by itself,
    unless it is its pair's first: then it stands for the pair.
    """
    if not rows or not rows[0][1] or any(len(row.players + row.substitutes) > 1 for row, _key in rows):
        return []
    together: dict[tuple[str, str], list[Pair]] = {}
    key = group = ""
    for row, own in rows:
        key, group = own or key, row.group or group
        together.setdefault((search_key(key), search_key(group)), []).append(row)
    counts = (sum(bool(row.players or row.substitutes) for row in each) for each in together.values())
    sizes = list(filter(None, counts))
    if sum(size > 1 for size in sizes) <= len(sizes) / 2 or max(sizes) > _MOST_IN_A_PAIR:
        return []
    pairs = []
    for (key, _group), (first, *others) in together.items():
        pairs.append(_joined([first, *(row for row in others if row.line not in absent)], key))
        pairs += [
            replace(row, name=named_after(row.players + row.substitutes) or row.name)
            for row in others
            if row.line in absent
        ]
    return pairs


def _joined(rows: Sequence[Pair], key: str) -> Pair:
    def every(field: str) -> str:
        return " / ".join(dict.fromkeys(filter(None, (getattr(row, field) for row in rows))))

    first, number = rows[0], place_number(key)
    players = tuple(player for row in rows for player in row.players)
    return replace(
        first,
        name=first.name if search_key(first.name) == key and not (number and players) else named_after(players),
        number=number or first.number,
        players=players,
        substitutes=tuple(player for row in rows for player in row.substitutes),
        phone=every("phone"),
        document=every("document"),
        email=every("email"),
    )


def _reading_order(headers: Sequence[str]) -> list[int]:
    """Orders the columns so that player 1 comes before player 2, wherever they stand."""
    return sorted(range(len(headers)), key=lambda index: re.findall("[0-9]", headers[index])[:1])


def _values(row: CellRow, columns: Sequence[Column], sieve: Sieve) -> list[str]:
    cells = ("" if PLACEHOLDER.fullmatch(cell) else cell for cell in map(row.cell, range(len(columns))))
    return [sieve.public(cell) if column in _PUBLIC else cell for column, cell in zip(columns, cells, strict=True)]


def _with_surnames(values: list[str], owners: Mapping[int, int]) -> list[str]:
    for surname, owner in owners.items():
        values[owner] = f"{values[owner]} {values[surname]}".strip()
    return values


def _by_meaning(values: Sequence[str], columns: Sequence[Column], order: Sequence[int]) -> dict[Column, list[str]]:
    cells: dict[Column, list[str]] = {column: [] for column in Column}
    for index in order:
        if values[index]:
            cells[columns[index]].append(values[index])
    return cells


def _is_furniture(row: CellRow) -> bool:
    """Totals, ruled lines and comments."""
    text = row.as_line().text
    return bool(_TOTAL.fullmatch(text) or _RULE.fullmatch(text)) or text.startswith("# ")


def _pair(line: int, cells: dict[Column, list[str]], shared: Collection[Column]) -> Pair:
    """Builds a pair from a row's cells. A cell of a `shared` column may hold several people."""
    players = people_in_cells(cells[Column.PLAYER], may_share_cell=Column.PLAYER in shared)
    return Pair(
        name="".join(cells[Column.NAME]) or named_after(players),
        players=players,
        club="".join(cells[Column.CLUB]),
        substitutes=people_in_cells(cells[Column.SUBSTITUTE], may_share_cell=Column.SUBSTITUTE in shared),
        number=place_number("".join(cells[Column.NUMBER])) or None,
        phone=" / ".join(cells[Column.PHONE]),
        document=" / ".join(cells[Column.DOCUMENT]),
        email=" / ".join(cells[Column.EMAIL]),
        line=line,
        group=" ".join(cells[Column.GROUP]).rstrip("."),  # a division and a group within it: "Primera A"
        venue="".join(cells[Column.VENUE]),
    )


def _with_home_time(pair: Pair, cells: Mapping[Column, list[str]]) -> tuple[Pair, list[RosterNotice]]:
    """Adds a pair's home day and hour. Either column may hold both: "viernes 22:00"."""
    unread = []
    for column, problem in ((Column.HOME_DAY, NoticeCode.BAD_DAY), (Column.HOME_HOUR, NoticeCode.BAD_HOUR)):
        for text in cells[column]:
            day, hour = day_and_hour(text) or (None, "")
            is_read = day is not None if column is Column.HOME_DAY else bool(hour) or day is not None
            if is_read:
                pair = replace(pair, home_day=pair.home_day if day is None else day, home_hour=hour or pair.home_hour)
                if _BARE_HOUR.search(text) and hour < "10":
                    unread.append(notice(NoticeCode.HOUR_IN_DOUBT, pair.line, text=text))
            else:
                unread.append(notice(problem, pair.line, text=text))
    return pair, unread


def people_in_cells(cells: Sequence[str], may_share_cell: bool) -> tuple[str, ...]:
    for separator in _BETWEEN_PEOPLE if cells and may_share_cell else ():
        people = [person.strip() for person in separator.split(cells[0]) if person.strip()]
        if len(people) > 1:
            return tuple(people)
    return tuple(cells)


def surname_owners(columns: Sequence[Column], headers: Sequence[str]) -> dict[int, int]:
    """Maps each column of surnames to the column of the name that they follow."""
    surnames = _places(columns, Column.SURNAME)
    people = _places(columns, Column.PLAYER, Column.SUBSTITUTE) or _places(columns, Column.NAME)
    if not (surnames and people):
        return {}
    by_tag = {_tag(headers[index]): index for index in people}
    tags = [_tag(headers[index]) for index in surnames]
    # "Apellido 1" and "Apellido 2" can also be one person's two surnames, and then they come again for the next.
    if len(by_tag) == len(people) and len(set(tags)) == len(tags) and by_tag.keys() >= set(tags):
        return {index: by_tag[tag] for index, tag in zip(surnames, tags, strict=True)}
    if surnames[0] < people[0]:
        return {index: next((each for each in people if each > index), people[-1]) for index in surnames}
    return {index: max(each for each in people if each < index) for index in surnames}


def _places(columns: Sequence[Column], *meanings: Column) -> list[int]:
    return [index for index, column in enumerate(columns) if column in meanings]


def _tag(header: str) -> tuple[str, bool]:
    return "".join(re.findall(r"[0-9]|\b[AB]$", header)), names_a_substitute(header)
