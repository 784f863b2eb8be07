"""Gives the lines of a text that hold something, with the numbers that an editor shows for them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tournament.rosters.roster import MAX_LINES, MAX_PAIRS, NoticeCode, RosterError, RosterNotice, notice

_LINE_BREAK = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
_CONTENT = re.compile(r'[^\s,;|"]')
_INVISIBLE = re.compile(r"[\x00\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]|\x1b\[[0-9;]*m")
_CODE_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)


@dataclass(frozen=True)
class Line:
    number: int
    text: str


def lines_of(text: str) -> list[Line]:
    lines = []
    plain = _CODE_FENCE.sub("", _LINE_BREAK.sub("\n", _INVISIBLE.sub("", text)))
    for number, line in enumerate(plain.split("\n"), start=1):
        # A lone quote can close a cell that began on an earlier line.
        if line and (_CONTENT.search(line) or line.count('"') % 2):
            lines.append(Line(number, line))
            if len(lines) > MAX_LINES:
                raise RosterError(notice(NoticeCode.TOO_MANY_PAIRS, limit=MAX_PAIRS))
    return lines


def quote_each(code: NoticeCode, lines: Sequence[Line]) -> list[RosterNotice]:
    return [notice(code, line.number, text=line.text) for line in lines]


def text_after_list(lines: Sequence[Line]) -> list[RosterNotice]:
    return [notice(NoticeCode.TEXT_AFTER_LIST, lines[0].number, text=lines[0].text, count=len(lines))] if lines else []
