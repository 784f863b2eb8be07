"""Works out what a column's header means, in Spanish, Valencian or English."""

import re
from collections.abc import Sequence

from tournament.rosters.names import search_key
from tournament.rosters.roster import Column
from tournament.rosters.rows import CellRow

# The first meaning with a word in the header wins: "Teléfono del jugador 1" is a phone.
_WORDS = {
    Column.PHONE: "telefono telefon tel telf tlf tfno tlfno movil mobil celular cel whatsapp phone telephone mobile",
    Column.EMAIL: "email mail correo correu electronico electronic",
    Column.DOCUMENT: "dni nif nie cedula ci documento document pasaporte passaport passport identidad identity",
    Column.SUBSTITUTE: "suplente suplent reserva sustituto sustituta substitut substitute sub reserve",
    Column.CLUB: "club clube falla pena penya barrio barri institucion institucio institution comision comissio "
    "asociacion associacio association empresa company departamento departament department entidad entitat "
    "pueblo poble localidad localitat town organizacion organization casal",
    Column.PLAYER: "jugador jugadora player integrante integrant participante participant miembro membre member "
    "companero companera companya partner capitan capita captain j p",
    Column.NUMBER: "n no num nro nr numero number dorsal orden ordre id # seed",
    Column.NAME: "pareja parella pair equipo equip team dupla couple entrant",
}
_MEANINGS = {
    word + plural: column
    for column, words in _WORDS.items()
    for word in words.split()
    for plural in (("", "s", "es") if len(word) > 3 else ("",))
}
# These take fewer words beside them, since "Grupo A" and "Primera División" are cells and not headers.
_LEAGUE_WORDS = {
    Column.HOME_DAY: "dia day weekday",
    Column.HOME_HOUR: "hora horario horari hour time",
    Column.GROUP: "grupo grup group division divisio categoria category liga lliga league zona zone serie pool",
    Column.VENUE: "local sede seu lugar lloc bar campo camp venue home casa",
}
_LEAGUE_MEANINGS = {
    word + plural: column for column, words in _LEAGUE_WORDS.items() for word in words.split() for plural in ("", "s")
}
_LEAGUE_FILLER = re.compile(
    r"[yio]|del?|la|en|of|the|and|at|como|com|juego|joc|partid[ao]s?|partits?|match|play|playing|semana|setmana|week"
    r"|habitual|social|pareja|parella|equipo?|team"
)
_BARE_NAME = {"nombre", "nombres", "nom", "noms", "name", "names"}
_SURNAME = {"apellido", "apellidos", "cognom", "cognoms", "llinatge", "llinatges", "surname", "surnames"}
_PEOPLE = {Column.PLAYER, Column.SUBSTITUTE}
_FILLER = re.compile(
    r"[adeilosuy]|del?|la|el|of|the|and|or|tu|su|teua?|your|cual|quin|es|what|is|full|complet[oe]?|[pm]atern[oa]?"
    r"|contact[oe]?|direccion|adreca|address|identitat|card|inscrit[ae]s|primera?|segund[oa]|segona?|first|second|uno|dos|one|two|[0-9]|b"
)
_LONGEST_HEADER = 120


def meaning_of(header: str) -> Column:
    """Returns the column that a header names.

    Every word must be known, so that a pair called "Club de la Pelea" is not taken for a header.
    """
    words = _words(header)
    if column := _league_meaning(words):
        return column
    if not all(word in _MEANINGS or word in _BARE_NAME | _SURNAME or _FILLER.fullmatch(word) for word in words):
        return Column.IGNORED
    found = {_MEANINGS[word] for word in words if word in _MEANINGS}
    if found <= _PEOPLE and _SURNAME.intersection(words) and not _BARE_NAME.intersection(words):
        return Column.SURNAME
    counted = any(word.isdigit() for word in words)
    column = next((column for column in _WORDS if column in found), Column.IGNORED)
    if not found and _BARE_NAME.intersection(words):
        return Column.PLAYER if counted else Column.NAME
    return Column.IGNORED if counted and column in (Column.NAME, Column.NUMBER, Column.CLUB) else column


def meanings_of(headers: Sequence[str]) -> list[Column]:
    columns = [meaning_of(header) for header in headers]
    for index, header in enumerate(headers):
        beside = columns[max(index - 1, 0) : index + 2]
        if columns[index] is Column.NAME and Column.SURNAME in beside and not _MEANINGS.keys() & _words(header):
            columns[index] = Column.PLAYER
        if _words(header) == ["casal"] and columns.count(Column.CLUB) > 1:  # beside "Falla", it is where they play
            columns[index] = Column.VENUE
    names = [index for index, column in enumerate(columns) if column is Column.NAME]
    # Beside "Pareja", a bare "Nombre" is a person's.
    people = [index for index in names if _BARE_NAME.issuperset(_words(headers[index])[:1])]
    if len(names) > 1:
        for index in people if len(people) < len(names) else names[1:]:
            columns[index] = Column.PLAYER
    if _PEOPLE.isdisjoint(columns):
        return [Column.PLAYER if column is Column.SURNAME else column for column in columns]
    return columns


def names_a_substitute(header: str) -> bool:
    return Column.SUBSTITUTE in map(_MEANINGS.get, _words(header))


def find_header(rows: Sequence[CellRow]) -> CellRow | None:
    """Returns the first row with two known headers, or else a first full row whose only known one is the name."""
    full_rows = [row for row in rows if len(row.filled) > 1]
    for row in full_rows:
        known = [column for column in map(meaning_of, row.filled) if column is not Column.IGNORED]
        opens_a_table = row is full_rows[0] and not _LEAGUE_WORDS.keys() >= set(known)  # not "Liga · Lugar" in a title
        if len(known) > 1 and (opens_a_table or {Column.NAME, Column.PLAYER}.intersection(known)):
            return row
    if len(full_rows) > len(rows) / 2 and Column.NAME in map(meaning_of, full_rows[0].filled):
        return full_rows[0]
    return None


def _league_meaning(words: Sequence[str]) -> Column | None:
    rest = [word for word in words if word not in _LEAGUE_MEANINGS]
    is_counted = list(words[:1]) in (["n"], ["no"], ["num"], ["numero"])  # "Nº de grupo"
    found = {_LEAGUE_MEANINGS.get(word) for word in words}
    if not all(map(_LEAGUE_FILLER.fullmatch, rest[is_counted:])):
        return None
    return next((column for column in _LEAGUE_WORDS if column in found), None)


def _words(header: str) -> list[str]:
    if len(header) > _LONGEST_HEADER:
        return []
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", header)
    key = re.sub(r"(?:last|family)[ _]?name", "surname", search_key(spaced)).replace("firstname", "name")
    key = re.sub(r"(?<=[0-9])\.?(?:er|do|da|st|nd|[rnoa])\b", "", key)  # "1r cognom", "2º apellido"
    words = re.findall(r"[^\W\d_]+|\d+|#", re.sub(r"\(.*?\)|\.", "", key.replace(". ", " ")))
    return words if words == ["#"] else [word for word in words if word != "#"]
