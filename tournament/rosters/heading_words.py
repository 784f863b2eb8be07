"""Says which lines look like a group's heading."""

import re

from tournament.rosters.homes import day_and_hour
from tournament.rosters.names import clean, search_key
from tournament.rosters.roster import MAX_GROUP_NAME

_LONGEST_LINE = 4 * MAX_GROUP_NAME  # with its decoration, or a row's empty cells
_UNDECORATED = re.compile(r"[\W_]*+(.*(?:[^\W_]|\)))([\W_]*)")

_KIND = "(grupo|grup|group|division|divisio|categoria|zona)"
_DIVISION = "(primera|segunda|segona|tercera|cuarta|quarta|quinta|cinquena)"  # alone, "Segundo" is a man's name
_RANK = f"({_DIVISION}|primer|segundo|segon|tercer|cuarto|quart|quinto|cinque|first|second|third|[0-9]{{1,2}}[aor]?)"
_CLASS = "(femenin[oa]|masculin[oa]|mixt[oa]|veteran[oae]?s|juvenil|senior|de honor|d'honor)"
_LABEL = f"([a-z]|[ivx]{{1,4}}|norte|nord|sur|sud|este?|oeste?|centr[eo]|north|south|east|west|{_CLASS})"
_ONE = f"({_KIND} ({_LABEL}|{_RANK})|{_RANK} {_KIND}( {_LABEL})?|{_DIVISION})"
_HEADING = re.compile(rf"{_ONE}([-/· ]+{_ONE})?( \([^()]+\))?")
_ANY_GROUP = re.compile(rf"{_KIND} [^\t,;|]+")
_MISTYPED = r"(gr(upo?)?\.? ?|g[rupo]{3,5} )?[a-z]"
_RESERVES = "suplente?s|reserv[ae]s|lista de espera|llista d'espera"
_NEARLY_ONE = re.compile(rf".*\b{_KIND}\b.*|{_MISTYPED}|{_CLASS}|{_RESERVES}")


def group_named_by(line: str) -> str:
    """Returns the group that a line names, or "" if it is not a heading."""
    name, after = _undecorated(line)
    key = search_key(name)
    return name if _HEADING.fullmatch(key) or (":" in after and _ANY_GROUP.fullmatch(key)) else ""


def may_be_a_heading(line: str) -> bool:
    name, _after = _undecorated(line)
    day, hour = day_and_hour(name) or (None, "")
    key = search_key(name)
    return bool(_HEADING.fullmatch(key) or _NEARLY_ONE.fullmatch(key) or (hour and day is not None))


def _undecorated(line: str) -> tuple[str, str]:
    """Returns a line's words, and the signs after them."""
    found = _UNDECORATED.fullmatch(line) if len(line) <= _LONGEST_LINE else None
    return (clean(found[1]), found[2]) if found and len(found[1]) <= MAX_GROUP_NAME else ("", "")
