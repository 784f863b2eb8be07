"""Says what the columns of a list of pairs mean: by their headers, or else by what their cells hold."""

import re
from collections.abc import Sequence

from tournament.rosters.markers import PHONE, place_number
from tournament.rosters.roster import Column
from tournament.rosters.rows import CellRow
from tournament.rosters.sheet_kinds import (
    IGNORED,
    CellTest,
    SheetKind,
    header_key,
    mostly,
    once_each,
    shape_of,
    without_second_table,
)


def _any_of(words: str) -> str:
    return "|".join(f"{word}(?:e?s)?" if len(word) > 3 else word for word in words.split())


def _with(*words: str) -> str:
    """Returns the pattern of a header that has one of each of these sets of words."""
    return "".join(f"(?=(?:.* )?(?:{each})(?: |$))" for each in words) + ".*"


def _only(*words: str) -> str:
    return f"(?=(?:(?:{'|'.join(words)})(?: |$))*+$)"


_PHONE = _any_of("telefono telefon tel telf tlf tfno tlfno movil mobil celular cel whatsapp phone telephone mobile")
_EMAIL = _any_of("email mail correo correu electronico electronic")
_DOCUMENT = _any_of("dni nif nie cedula ci documento document pasaporte passaport passport identidad identity")
_SUBSTITUTE = _any_of("suplente suplent reserva sustituto sustituta substitut substitute sub reserve")
_CLUB = _any_of(
    "club clube falla pena penya barrio barri institucion institucio institution comision comissio asociacion "
    "associacio association empresa company departamento departament department entidad entitat pueblo poble "
    "localidad localitat town organizacion organization casal"
)
_PLAYER = _any_of(
    "jugador jugadora player integrante integrant participante participant miembro membre member companero "
    "companera companya partner capitan capita captain j p"
)
_NUMBER = _any_of("n no num nro nr numero number dorsal orden ordre id # seed")
_PAIR = _any_of("pareja parella pair equipo equip team dupla couple entrant conjunto dueto")
_NAME = "nombres?|noms?|(?:first)?names?"
_SURNAME = "apellidos?|cognoms?|llinatges?|surnames?|(?:last|family) ?names?"
_ENTERED = "inscrit[oa]?s?|apuntad[oa]s|apuntats"
_NEVER_READ = "domicilio?|direccion|adreca|address|observacion(?:es|s)?|contact[oe]?"
_COUNT = "[0-9](?:er|do|da|st|nd|[rnoa])?"
_FILLER = (
    "[abdeilosuy+-]|del?|la|el|of|the|and|or|tu|su|teua?|your|cual|quin|es|what|is|full|complet[oe]?|[pm]atern[oa]?"
    "|contact[oe]?|direccion|adreca|address|identitat|card|inscrit[ae]s|primera?|segund[oa]|segona?|first|second"
    f"|uno|dos|one|two|{_COUNT}|{_SURNAME}"
)
# These take fewer words beside them, since "Grupo A" and "Primera División" are cells and not headers.
_OF_A_LEAGUE = {
    Column.HOME_DAY: "(?:dia|day|weekday)s?",
    Column.HOME_HOUR: "(?:hora|horario?|hour|time)s?",
    Column.GROUP: "(?:grupo?|group|division?|categoria|category|ll?iga|league|zon[ae]|serie|pool)s?",
    Column.VENUE: "(?:local|sede|seu|lugar|lloc|bar|campo?|venue|home|casa)s?",
}
_ONLY_OF_A_LEAGUE = "(?:(?:no?|num|numero) )?" + _only(
    *_OF_A_LEAGUE.values(),
    "[yiod]|del?|la|en|of|the|and|at|como?|juego|joc|partid[ao]s?|partits?|match|play|playing|semana|setmana|week",
    "inicio?|comienzo|start|habitual|social|pareja|parella|equipo?|team",
)
_KNOWN = _only(_PHONE, _EMAIL, _DOCUMENT, _SUBSTITUTE, _CLUB, _PLAYER, _NUMBER, _PAIR, _NAME, _FILLER)
SINGLE = (Column.NAME, Column.CLUB, Column.NUMBER, Column.VENUE, Column.HOME_DAY, Column.HOME_HOUR)
_SHAPES: dict[str, CellTest] = {
    Column.PHONE: PHONE.fullmatch,
    Column.EMAIL: re.compile(r"[^\s@]+@[^\s@]+\.\w+").fullmatch,
    Column.DOCUMENT: re.compile(r"[XYZ]?[0-9.]{7,10}[- ]?[A-Z]", re.IGNORECASE).fullmatch,
    Column.NUMBER: lambda cell: place_number(cell) is not None,
    IGNORED: re.compile(r"[\W\d]+|\S+@\S+|[\W\d]{8,}.*").fullmatch,
}
_PERSON = re.compile(r"(?!(?:el|els|la|las|les|los|the|sant?|santa) )\S+ \S.*", re.IGNORECASE)


class ListKind(SheetKind):
    headers = (
        *((column, _ONLY_OF_A_LEAGUE + _with(words)) for column, words in _OF_A_LEAGUE.items()),
        (Column.NAME, _ENTERED),
        (IGNORED, f"(?!{_KNOWN}).*"),  # so that a pair called "Club de la Pelea" is no header
        (Column.SURNAME, _only(_PLAYER, _SUBSTITUTE, _FILLER) + _with(_SURNAME)),
        (Column.PHONE, _with(_PHONE)),
        (Column.EMAIL, _with(_EMAIL)),
        (Column.DOCUMENT, _with(_DOCUMENT)),
        (Column.SUBSTITUTE, _with(_SUBSTITUTE)),
        (IGNORED, _with(_CLUB, _COUNT)),
        (Column.CLUB, _with(_CLUB)),
        (Column.PLAYER, _with(_PLAYER)),
        (IGNORED, _with(f"{_NUMBER}|{_PAIR}", _COUNT)),
        (Column.NUMBER, _with(_NUMBER)),
        (Column.PLAYER, _with(_NAME, _COUNT)),
        (Column.NAME, _with(f"{_PAIR}|{_NAME}")),
    )
    enough = ({Column.NAME}, {Column.PLAYER})

    def meaning_of(self, header: str) -> str:
        return super().meaning_of(_without_remarks(header))

    def opens_a_table(self, known: Sequence[str], /, *, is_mostly_cells: bool) -> bool:
        """Takes no title such as "Liga · Lugar" for a header."""
        return (len(known) > 1 and not _OF_A_LEAGUE.keys() >= set(known)) or (names_pairs(known) and is_mostly_cells)

    def starts_another_table(self, row: CellRow, above: CellRow, header: CellRow) -> bool:
        """Takes no pair such as "La Pareja · El Casal" for a header unless it stands apart, and never "Equipo 2"."""
        is_apart = len(row.filled) > 1 and (row.line > above.line + 1 or len(above.filled) == 1)
        if not is_apart and set(header.filled).isdisjoint(row.cells):
            return False
        keys = [header_key(cell) for cell in row.filled if cell not in above.cells or above is header]
        if any(re.fullmatch(f"(?:{_PAIR}) [0-9]+", key) for key in keys):
            return False
        has_a_word = any(re.fullmatch(f"{_PAIR}|{_NAME}|{_ENTERED}|{_NEVER_READ}", key) for key in keys)
        return (is_apart and has_a_word) or self.is_header(row.cells)

    def settle(self, columns: list[str], keys: Sequence[str]) -> list[str]:
        for place, key in enumerate(keys):
            is_bare_name = columns[place] == Column.NAME and not re.match(_with(_PAIR), key)
            if is_bare_name and Column.SURNAME in columns[max(place - 1, 0) : place + 2]:
                columns[place] = Column.PLAYER
            if key == "casal" and columns.count(Column.CLUB) > 1:  # beside "Falla", it is where they play
                columns[place] = Column.VENUE
        names = [place for place, column in enumerate(columns) if column == Column.NAME]
        people = [place for place in names if re.match(rf"(?:{_NAME})\b", keys[place])]  # "Nombre", beside "Pareja"
        are_two_alike = len(people) == 2 and keys[people[0]] == keys[people[1]]
        for place in people if len(people) < len(names) or are_two_alike else names[1:]:
            columns[place] = Column.PLAYER
        columns = without_second_table(columns, keys, Column.NAME)
        has_people = Column.PLAYER in columns or Column.SUBSTITUTE in columns
        return [Column.PLAYER if column == Column.SURNAME and not has_people else column for column in columns]

    def guess(self, columns: list[str], headers: Sequence[str], body: Sequence[CellRow], /) -> list[str]:
        if not names_pairs(columns):
            unknown = (n for n, each in enumerate(columns) if each == IGNORED)
            places = (place for place in unknown if not re.fullmatch(_NEVER_READ, header_key(headers[place])))
            cells = {place: [row.cell(place) for row in body] for place in places}
            shapes = {place: shape_of(each, _SHAPES) for place, each in cells.items() if any(each)}
            roles = iter(_roles([cells[place] for place, shape in shapes.items() if not shape]))
            for place, shape in shapes.items():
                is_late_number = shape == Column.NUMBER and place > min(shapes)
                columns[place] = IGNORED if is_late_number else shape or next(roles, IGNORED)
        return once_each(columns, SINGLE)


LIST = ListKind()


def names_pairs(columns: Sequence[str]) -> bool:
    return Column.NAME in columns or Column.PLAYER in columns


def names_a_substitute(header: str) -> bool:
    return bool(re.match(_with(_SUBSTITUTE), header_key(_without_remarks(header))))


def _without_remarks(header: str) -> str:
    return re.sub(r"\([^()]*\)", "", header)


def _roles(texts: Sequence[Sequence[str]]) -> list[str]:
    if len(texts) in (2, 3) and all(mostly(_PERSON.fullmatch, each) for each in texts[:2]):
        return [Column.PLAYER, Column.PLAYER, Column.CLUB]
    return [Column.NAME, Column.CLUB] if len(texts) == 2 else [Column.NAME, Column.PLAYER, Column.PLAYER, Column.CLUB]
