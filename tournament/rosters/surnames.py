"""Works out whose surnames a column holds."""

import re
from collections.abc import Sequence

from tournament.rosters.headers import names_a_substitute
from tournament.rosters.roster import Column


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
