"""Reads the numbers and bullets that people put before a name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from tournament.rosters.lines import Line

PHONE = re.compile(r"\+?(?:[0-9][ -]?){8,13}[0-9]")


class Mark(Enum):
    NONE = auto()
    NUMBER = auto()
    BARE_NUMBER = auto()  # "4 Vols", "1º de Mayo", "3-4-5": numbering or a name, as the other lines decide
    BULLET = auto()


_PATTERNS = {
    Mark.NUMBER: re.compile(r"[*#(]?([0-9]{1,4})(?:[ºª°]? ?(?:[.)\-–—:]++(?![0-9])|\u20e3)\*?)(.*)"),
    Mark.BARE_NUMBER: re.compile(r"#?([0-9]{1,4})(?:[ºª°.)\- ]+|$)(.*)"),
    Mark.BULLET: re.compile(r"()(?:[-–—•·‣⁃▪▫■□●○◦►▶➢➤→✓✔✅☑👉🔹🔸\uf0b7\uf0a7]|[*+>](?= |$))(.*)"),
}


@dataclass(frozen=True)
class Item:
    line: Line
    mark: Mark
    number: int | None
    name: str


def item_of(line: Line) -> Item:
    for mark, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(line.text):
            return Item(line, mark, int(found[1]) if found[1] else None, found[2].strip())
    return Item(line, Mark.NONE, None, line.text)


def place_number(cell: str) -> int | None:
    found = re.fullmatch(r"#?([0-9]{1,6})(?:[.,]0+|[.)ºª°-]*)", cell)
    return int(found[1]) if found else None


def mark_in_use(items: Sequence[Item]) -> Mark:
    """Returns how the list is marked. A few names that start with a number do not make it numbered."""
    numbers = [item.number or 0 for item in items if item.mark is Mark.NUMBER]
    bare = [item.number for item in items if item.mark is Mark.BARE_NUMBER]
    bullets = sum(item.mark is Mark.BULLET for item in items)
    half = len(items) / 2
    if any(after == before + 1 for before, after in pairwise(numbers)):
        return Mark.NUMBER
    if 1 in numbers and (len(numbers) >= half or items[-1].number == 1):
        return Mark.NUMBER
    if len(numbers) > max(half, 1):
        return Mark.NUMBER
    if len(bare) > max(half, 1) and bare[:2] == [1, 2] and any(i.name for i in items if i.mark is Mark.BARE_NUMBER):
        return Mark.BARE_NUMBER
    return Mark.BULLET if bullets > 1 or bullets >= half > 0 else Mark.NONE
