"""Reads a sheet of past editions: a row for each year, a row for each place, or final tables."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tournament.rosters.checks import refuse_long_names
from tournament.rosters.headers import LIST
from tournament.rosters.lines import Line, quote_each
from tournament.rosters.markers import place_number
from tournament.rosters.names import is_a_nickname, named_after, pair_key, search_key
from tournament.rosters.private import Sieve
from tournament.rosters.records import PLACEHOLDER, people_in_cells
from tournament.rosters.roster import Column, NoticeCode, Pair, RosterError, RosterNotice, notice
from tournament.rosters.rows import CellRow
from tournament.rosters.sheet_kinds import IGNORED, SheetKind, mostly, once_each, without_second_table
from tournament.rosters.sheets import DITTO, NamedRow, NamedSheet, read_sheet

MAX_EDITIONS = 500
MAX_PLACES = 5000
MAX_IN_A_RECORD = 999_999
RECORD_COLUMNS = (
    *("league_points", "played", "wins", "losses", "games_won", "games_lost", "points_for", "points_against"),
)
PODIUM = ("first", "second", "third", "fourth")
MAX_TITLE = 80

_PERSON = r"(jugador(a|e?s)?|integrante?s?|players?)( [12])? "
_PAIR = rf"((pareja|parella|equipo?) |((nombres?|noms?) |{_PERSON})(?=[a-z]))?"
_OF_A_PLACE = r"( (puesto|lugar|lloc|premio?|clasificad[oa]s?|classificats?|place))?"
_GAMES = r"(juegos|jocs|games|camas|cames|chicas|xiques)"
_HEADERS = {
    "season": r"ano|any|year|temporada|season|curso?",
    "title": r"torneo|torneig|tournament|campeonato|campionat|competicion?|categoria|category|division?|grupo?|group",
    "first": rf"{_PAIR}(campeon|campio|champion|ganador|guanyador|winner|vencedor|primer|first|1[oaer]{{0,2}}|1st)"
    rf"(n?[aeo]?s?){_OF_A_PLACE}( [12])?",
    "second": rf"{_PAIR}((sub|vice|sots) ?camp[ei]o|finalist|runners? up|segund|segon|second|2[oan]?|2nd)"
    rf"(n?[aeo]?s?){_OF_A_PLACE}( [12])?",
    "third": rf"{_PAIR}(tercer|third|3[oaer]{{0,2}}|3rd)[aeo]?s?{_OF_A_PLACE}( [12])?",
    "fourth": rf"{_PAIR}(cuart|quart|fourth|4[oat]?|4th)[aeo]?s?{_OF_A_PLACE}( [12])?",
    "place": r"puesto|pos|posicion?|lugar|lloc|clas|clasificacion|classificacio|rank|place|position|#",
    "league_points": r"pts?|ptos|puntos|punts|points|league points|(puntos|punts) de (liga|lliga)",
    "played": r"pj|j|jug|(partid[aeo]s )?juga[dt][aeo]?s|played",
    "wins": r"pg|g|w|(partid[aeo]s )?(ganad[ao]s|guanya(des|ts))|victori[ae]s|won|wins",
    "losses": r"pp|p|l|(partid[aeo]s )?(perdid[ao]s|perdu(des|ts))|derrot[ae]s|lost|losses",
    "games_won": rf"[cj][fg]|{_GAMES} (a favor|ganad[ao]s|guanya(des|ts)|won)",
    "games_lost": rf"[cj][cp]|{_GAMES} (en contra|perdid[ao]s|perdu(des|ts)|lost)",
    "points_for": r"pf|(puntos|punts) a favor|points for",
    "points_against": r"pc|(puntos|punts) en contra|points against",
}
_AS_IN_A_LIST = (Column.NAME, Column.PLAYER, Column.CLUB)
_SEASON = re.compile(r"(?<![0-9])((?:18|19|20)[0-9]{2})(?: ?([-/–]) ?([0-9]{4}|[0-9]{2})(?![-/0-9]))?(?![0-9])")
_THOUSANDS = re.compile(r"(?<=[0-9])[., ](?=[0-9]{3}$)")  # as a spreadsheet may write even a year: 1.995
_PLACE = re.compile(r"[0-9]{1,3}\W*[ºª]?")
_LEADING_NUMBER = re.compile(
    rf"({_SEASON.pattern}(?:(?:,| y| i| and) {_SEASON.pattern})*|[0-9]{{1,3}}(?=[.)ºª°-]))[ .:)ºª°–—-]+(?P<rest>\S.*)"
)
# A heading that speaks of a year in a way that cannot be read: "Temporada 71/72".
_SOME_YEAR = re.compile(
    rf"{_SEASON.pattern}|^[\w ]*\b[0-9]{{2}} ?[-/] ?[0-9]{{2}}$"
    rf"|\b(?:{_HEADERS['season']}|ll?iga|edicion?) '?[0-9]{{2}}\b"
)
_NOT_PLAYED = re.compile(
    r"\W*(no (se|es|s'|hubo|hi ha|disput|celebr|jug)|not (played|held)|suspendid|suspes|anul·?lad|anul·?lat|desiert"
    r"|desert|cancel|covid|pandemi|(sin|sense) (datos|dades|registr)|desconocid|desconegut|unknown|total\b).*"
)


@dataclass(frozen=True, slots=True)
class FinalPlace:
    place: int
    pair: Pair
    record: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PastEdition:
    season: str
    title: str  # what tells it from the season's other editions, if there are any
    places: tuple[FinalPlace, ...]

    @property
    def line(self) -> int:
        return min(each.pair.line for each in self.places)


@dataclass(frozen=True)
class History:
    editions: list[PastEdition]
    notices: list[RosterNotice]
    sheet: NamedSheet


class HistoryKind(SheetKind):
    headers = tuple(_HEADERS.items())
    enough = tuple({each} for each in (*PODIUM, Column.NAME, Column.PLAYER))
    never_the_same = (Column.NAME, Column.PLAYER)  # beside a place, it may be last year's pair
    not_in_a_header = re.compile(rf"{_SEASON.pattern}|^[0-9]+\t")

    def meaning_of(self, header: str) -> str:
        if re.fullmatch(
            r"[0-9]+(\W+[0-9]+)*", header
        ):  # a rival's number or a result, in a final table that is a cross table too
            return IGNORED
        if (own := super().meaning_of(header)) != IGNORED:
            return own
        in_a_list = LIST.meaning_of(re.sub(r"(?i) (del? (l[ao]s? |els? )?)?(sub)?camp[ei].*", "", header))
        return in_a_list if in_a_list in _AS_IN_A_LIST else IGNORED

    def opens_a_table(self, known: Sequence[str], /, *, is_mostly_cells: bool) -> bool:
        return is_mostly_cells and "season" in known

    def settle(self, columns: list[str], keys: Sequence[str]) -> list[str]:
        for place, key in enumerate(keys):
            if re.fullmatch("edicion?|edition", key) and "season" not in columns:  # beside a year, it is its number
                columns[place] = "season"
            if columns[place] in ("place", Column.NAME, *RECORD_COLUMNS) and not set(PODIUM).isdisjoint(columns):
                columns[place] = IGNORED  # there "Lugar" is a town
            named = (each for each, other in zip(columns, keys, strict=True) if not re.match(_PERSON, other))
            if columns[place] in PODIUM and re.match(_PERSON, key) and columns[place] in named:  # beside a pair's name
                columns[place] = Column.PLAYER if columns[place] == PODIUM[0] else IGNORED
        return once_each(without_second_table(columns, keys, "season"), ["season"])

    def guess(self, columns: list[str], headers: Sequence[str], body: Sequence[CellRow], /) -> list[str]:
        if any(headers):
            return columns
        first, second, third = ([row.cell(place) for row in body if len(row.filled) > 1] for place in range(3))
        if mostly(_SEASON.fullmatch, first):
            podium = PODIUM[: 1 if mostly(_SEASON.fullmatch, third) else 2]  # another table may start there
            return ["season", "place", Column.NAME] if mostly(_PLACE.fullmatch, second) else ["season", *podium]
        return ["place", Column.NAME] if mostly(_PLACE.fullmatch, first) else []

    def split(self, line: str) -> tuple[str, ...]:
        """Parts "1995 - Pepe y Vicent", as on a board, or "1º Pepe y Vicent"."""
        found = None if _SEASON.fullmatch(line) else _LEADING_NUMBER.fullmatch(line)
        return (found[1], found["rest"]) if found else (line,)


HISTORY = HistoryKind()


def read_history(
    text: str, *, columns: Sequence[str] = (), season: str = "", taken: Collection[int] = (), nicknames: bool = False
) -> History:
    """Reads past editions, or raises `RosterError`.

    `season` is for a table that names none, and `taken` has lines to read though they say that nothing was played. With
    `nicknames`, no pair's name is split into players.
    """
    sheet = read_sheet(text, HISTORY, columns, taken)
    reader = _HistoryReader(sheet, season, taken, nicknames)
    for row in sheet.rows:
        reader.read(row)
    editions = list(reader.editions())
    if len(editions) > MAX_EDITIONS or sum(len(each.places) for each in editions) > MAX_PLACES:
        raise RosterError(notice(NoticeCode.TOO_MANY_EDITIONS, editions=MAX_EDITIONS, places=MAX_PLACES))
    if not editions and not any(each.code is NoticeCode.NOT_PLAYED for each in reader.notices):
        raise RosterError(notice(NoticeCode.NO_EDITIONS))
    refuse_long_names([place.pair for each in editions for place in each.places])
    notices = [*sheet.notices, *sheet.column_notices(is_guess=not (sheet.header or columns)), *reader.notices]
    seasons = {each.season for each in editions}
    notices += quote_each(NoticeCode.TITLE_LEFT_OUT, [line for year, line in reader.headings if year not in seasons])
    notices = [each for each in notices if each.line not in sheet.left_out or each.code is NoticeCode.STRUCK_OUT]
    return History(editions, sorted(notices, key=lambda each: each.line or 0), sheet)


class _HistoryReader:
    """Reads rows in order. One with no year has that of the row or the heading above it, as merged cells do."""

    def __init__(self, sheet: NamedSheet, season: str, taken: Collection[int], nicknames: bool) -> None:
        self.season, self.taken, self.nicknames = season, taken, nicknames
        self.left_out = sheet.left_out
        self.heading = self.title = ""
        self.found: dict[tuple[str, str, str], list[FinalPlace]] = {}  # by season, heading and title
        self.notices: list[RosterNotice] = []
        self.in_doubt: NamedRow | None = None
        self.seen: set[str] = set()  # a page's title comes again on each page
        self.headings: list[tuple[str, Line]] = []  # those that gave a season, which may turn out to head nothing

    def read(self, row: NamedRow) -> None:
        is_lone = len(row.cells) == 1
        if all(column == IGNORED for column, _cell in row.cells) or (is_lone and not self._is_a_lone_pair(row)):
            self._read_heading(row)
            return
        if written := _THOUSANDS.sub("", row.get("season")):
            season = _season_in(written)
            if not season and row.line not in self.left_out:
                raise RosterError(notice(NoticeCode.NOT_A_YEAR, row.line, text=written))
            self.season, self.title = season, self.title if season == self.season else ""
        self.title = row.get("title") or self.title
        if row.line in self.left_out:
            return
        cells = [cell for column, cell in row.cells if column in (*PODIUM, Column.NAME, Column.PLAYER)]
        cells = cells if any(map(_has_a_word, cells[:1])) else []
        if not cells:
            self.notices.append(notice(NoticeCode.NO_CHAMPION, row.line, text=row.text))
        elif _NOT_PLAYED.fullmatch(search_key(cells[0])) and row.line not in self.taken:
            self.notices.append(notice(NoticeCode.NOT_PLAYED, row.line, text=row.text))
        elif not self.season and self.in_doubt:
            raise RosterError(notice(NoticeCode.NOT_A_YEAR, self.in_doubt.line, text=self.in_doubt.text))
        elif not self.season:
            raise RosterError(notice(NoticeCode.NO_YEAR, row.line, text=row.text))
        else:
            places = self.found.setdefault((self.season, self.heading, self.title), [])
            places += self._podium(row) if _is_by_year(row) else [self._place(row, places)]

    def _is_a_lone_pair(self, row: NamedRow) -> bool:
        [(column, cell)] = row.cells
        return (
            column in (*PODIUM, Column.NAME) and not _SEASON.search(cell) and (_is_by_year(row) or not _has_places(row))
        )

    def _read_heading(self, row: NamedRow) -> None:
        """Takes the year and the name from a line such as "LIGA 2019", and tells of any other."""
        season, words = _season_in(row.text), _SEASON.sub("", row.text).strip(" -–·:.*_")
        if not season and self.found and row.text not in self.seen and _SOME_YEAR.search(search_key(row.text)):
            self.season, self.in_doubt = "", row  # so that the rows below it do not join the year above
        self.seen.add(row.text)
        if (season and not _has_a_word(words) and _is_by_year(row) and row.get("season")) or (
            season and _NOT_PLAYED.fullmatch(search_key(words))
        ):
            self.notices.append(notice(NoticeCode.NO_CHAMPION, row.line, text=row.text))
        elif not season:
            self.notices.append(notice(NoticeCode.TITLE_LEFT_OUT, row.line, text=row.text))
        else:
            self.headings.append((season, row.source.as_line()))
        words = words if _has_a_word(words) else ""
        self.season, self.heading, self.title = season or self.season, words or self.heading, ""

    def _podium(self, row: NamedRow) -> Iterator[FinalPlace]:
        """Yields the pairs of a year's row. A club is that of the pair to its left."""
        clubs, last = {}, PODIUM[0]
        for column, cell in row.cells:
            last = column if column in PODIUM else last
            if column == Column.CLUB:
                clubs[last] = cell
        for place, column in enumerate(PODIUM, 1):
            cells = [cell for cell in row.all(column) if place == 1 or not _NOT_PLAYED.fullmatch(search_key(cell))]
            cells = list(filter(_has_a_word, cells))
            players = row.all(Column.PLAYER) if place == 1 else []
            name, players = (cells[0], players) if len(cells) == 1 else ("", cells or players)
            if name or players:
                yield FinalPlace(place, self._pair(row.line, name, players, clubs.get(column, "")))

    def _place(self, row: NamedRow, above: Sequence[FinalPlace]) -> FinalPlace:
        """Returns a table's row. With no column for places it is the next, and with an empty cell it shares one."""
        written = row.get("place")
        if written:
            place = place_number(written.rstrip("=")) or _place_named(written)
        else:
            place = above[-1].place if above and _has_places(row) else len(above) + 1
        if not place or place > MAX_PLACES:
            raise RosterError(notice(NoticeCode.NOT_A_PLACE, row.line, text=written))
        record = {column: _count(row, column) for column in RECORD_COLUMNS if row.all(column)}
        pair = self._pair(row.line, row.get(Column.NAME), row.all(Column.PLAYER), row.get(Column.CLUB))
        return FinalPlace(place, pair, record)

    def _pair(self, line: int, name: str, players: Sequence[str], club: str) -> Pair:
        sieve = Sieve()
        name, club, players = sieve.public(name), sieve.public(club), sieve.each_public(players)
        if len(players) == 1 or not (players or self.nicknames or is_a_nickname(name)):
            two = people_in_cells(players or [name], may_share_cell=True)
            players = two if len(two) == 2 else players
        players = list(filter(_has_a_word, players))
        pair = sieve.added_to(Pair(name or named_after(players), tuple(players), club, line=line))
        if not pair.name:
            raise RosterError(notice(NoticeCode.NO_EDITIONS, line))
        self.notices += sieve.notices(pair)
        return pair

    def editions(self) -> Iterator[PastEdition]:
        """Yields the editions. A heading names one only if its season has another under a different heading."""
        headings: dict[str, set[str]] = {}
        for season, heading, _title in self.found:
            headings.setdefault(season, set()).add(heading)
        for (season, heading, title), places in self.found.items():
            title = " ".join(filter(None, [heading if len(headings[season]) > 1 else "", title]))
            places = list({(each.place, pair_key(each.pair.name)): each for each in places[::-1]}.values())[::-1]
            _check_places(places, season)
            edition = PastEdition(season, Sieve().public(title)[:MAX_TITLE], ())
            yield replace(edition, places=tuple(sorted(places, key=lambda each: each.place)))


def _is_by_year(row: NamedRow) -> bool:
    return not set(PODIUM).isdisjoint(row.table.columns)


def _has_places(row: NamedRow) -> bool:
    return "place" in row.table.columns


def _has_a_word(text: str) -> bool:
    """Returns false for a mark such as "¿?" or "#N/A", which stands for somebody who is not known."""
    return bool(re.search(r"\w", text)) and not (PLACEHOLDER.fullmatch(text) or DITTO.fullmatch(text))


def _check_places(places: Sequence[FinalPlace], season: str) -> None:
    champions = [each.pair for each in places if each.place == 1]
    if len(champions) > 1:
        first, second, *_rest = champions
        raise RosterError(notice(NoticeCode.TWO_CHAMPIONS, second.line, season=season, first_line=first.line))
    lines: dict[tuple[str, ...], int] = {}
    for pair in (each.pair for each in places):
        if (key := pair_key(pair.name)) in lines:
            raise RosterError(notice(NoticeCode.TWO_PLACES, pair.line, name=pair.name, first_line=lines[key]))
        lines[key] = pair.line


def _count(row: NamedRow, column: str) -> int:
    text = row.all(column)[0]
    plain = _THOUSANDS.sub("", text) if column.startswith("points_") else text  # elsewhere "1,500" is an average
    found = re.fullmatch(r"(-?[0-9]{1,6})(?:[.,]0{1,2})?", plain.replace("−", "-"))
    if not found or (int(found[1]) < 0 and column != "league_points"):
        raise RosterError(notice(NoticeCode.NOT_A_COUNT, row.line, text=text))
    return int(found[1])


def _season_in(text: str) -> str:
    """Returns the year in a text, or its two years if one follows the other. "1975-2025" and "2021 y 2022" are none."""
    found = _SEASON.search(text)
    if len({each[0] for each in _SEASON.finditer(text)}) > 1:
        return ""
    if found and found[3]:
        follows = str(int(found[1]) + 1).endswith(found[3])
        return f"{found[1]}-{found[3][-2:]}" if follows else ""
    return found[1] if found else ""


def _place_named(text: str) -> int | None:
    meaning = HISTORY.meaning_of(text)
    return PODIUM.index(meaning) + 1 if meaning in PODIUM else None
