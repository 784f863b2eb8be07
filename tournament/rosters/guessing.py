"""Meanings for the columns of a table that has no header."""

import re
from collections.abc import Sequence

from tournament.rosters.markers import PHONE, place_number
from tournament.rosters.roster import Column

_DOCUMENT = re.compile(r"[XYZ]?[0-9.]{7,10}[- ]?[A-Z]", re.IGNORECASE)
_EMAIL = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
_NO_NAME = re.compile(r"[\W\d]+|\S+@\S+|[\W\d]{8,}.*")
_PERSON = re.compile(r"(?!(?:el|els|la|las|les|los|the|sant?|santa) )\S+ \S.*", re.IGNORECASE)


def guess_columns(values_by_column: Sequence[Sequence[str]]) -> list[Column]:
    filled = [[value for value in values if value] for values in values_by_column]
    shapes = [_by_shape(values, is_first=index == 0) for index, values in enumerate(filled)]
    roles = iter(_roles([values for values, shape in zip(filled, shapes, strict=True) if shape is None]))
    return [shape or next(roles, Column.IGNORED) for shape in shapes]


def _by_shape(values: Sequence[str], is_first: bool) -> Column | None:
    if _mostly(PHONE, values):
        return Column.PHONE
    if _mostly(_EMAIL, values):
        return Column.EMAIL
    if _mostly(_DOCUMENT, values):
        return Column.DOCUMENT
    if is_first and sum(place_number(value) is not None for value in values) > len(values) / 2:
        return Column.NUMBER
    return Column.IGNORED if _mostly(_NO_NAME, values) else None


def _roles(texts: Sequence[Sequence[str]]) -> list[Column]:
    if len(texts) in (2, 3) and _mostly(_PERSON, texts[0]) and _mostly(_PERSON, texts[1]):
        return [Column.PLAYER, Column.PLAYER, Column.CLUB]
    if len(texts) == 2:
        return [Column.NAME, Column.CLUB]
    return [Column.NAME, Column.PLAYER, Column.PLAYER, Column.CLUB]


def _mostly(pattern: re.Pattern[str], values: Sequence[str]) -> bool:
    return sum(bool(pattern.fullmatch(value[:100])) for value in values) > len(values) / 2
