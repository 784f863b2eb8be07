"""Gives the lines of a text that hold something, with the numbers that an editor shows for them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tournament.rosters.chat import is_the_chats_own, message_in
from tournament.rosters.names import clean
from tournament.rosters.roster import (
    MAX_BYTES,
    MAX_LINES,
    MAX_PAIRS,
    MEGABYTE,
    NoticeCode,
    RosterError,
    RosterNotice,
    notice,
)

_LINE_BREAK = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
_CONTENT = re.compile(r'[^\s,;|"]')
_INVISIBLE = re.compile(r"[\x00\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]|\x1b\[[0-9;]*m")
_CODE_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)
_EXCEL_SEPARATOR_HINT = re.compile(r'\A\ufeff?"?sep=[,;|\t]"?(?=[\r\n])', re.IGNORECASE)
# Only the text is kept between preview and confirmation, so it names a workbook's unread sheets itself.
_UNREAD_SHEET = re.compile(r"\[\[(.+)\]\]")
_STRUCK = re.compile(r"(?<![\w~])~~?([^~\s](?:[^~]*[^~\s])?)~~?(?![\w~])")  # as a chat writes it


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RosterError(notice(NoticeCode.TOO_LARGE, limit=MAX_BYTES // MEGABYTE))


def lines_of(text: str, most: int = MAX_LINES, too_many: NoticeCode = NoticeCode.TOO_MANY_PAIRS) -> list[Line]:
    check_size(len(text))
    lines = []
    plain = _CODE_FENCE.sub("", _LINE_BREAK.sub("\n", _INVISIBLE.sub("", _EXCEL_SEPARATOR_HINT.sub("", text))))
    for number, line in enumerate(plain.split("\n"), start=1):
        # A lone quote can close a cell that began on an earlier line.
        if line and (_CONTENT.search(line) or line.count('"') % 2):
            lines.append(Line(number, line))
            if len(lines) > most:
                raise RosterError(notice(too_many, limit=MAX_PAIRS if too_many is NoticeCode.TOO_MANY_PAIRS else most))
    return lines


def take_marks(lines: Sequence[Line], has_dates: bool = False) -> tuple[list[Line], set[int], list[RosterNotice]]:
    """Returns the lines without their marks, the numbers of those that were struck out, and notices of the rest."""
    kept, struck, stamped, notices = [], set(), [], []
    messages = [message_in(line.text, has_dates) for line in lines]
    is_chat = any(each is not None for each in messages)
    for line, message in zip(lines, messages, strict=True):
        if message is not None:
            stamped.append(line.number)
            line = Line(line.number, message)
        if is_chat and is_the_chats_own(line.text):
            notices += quote_each(NoticeCode.CHAT_LINE_LEFT_OUT, [line] if line.text else [])
        elif sheet := _UNREAD_SHEET.fullmatch(line.text):
            notices.append(notice(NoticeCode.SHEET_IGNORED, line.number, sheet=clean(sheet[1])))
        elif "~" in line.text and _STRUCK.search(line.text):
            struck.add(line.number)
            kept.append(Line(line.number, _STRUCK.sub(r"\1", line.text)))
        else:
            kept.append(line)
    notices += [notice(NoticeCode.CHAT_STAMPS_REMOVED, first, count=len(stamped)) for first in stamped[:1]]
    return kept, struck, notices


def quote_each(code: NoticeCode, lines: Sequence[Line]) -> list[RosterNotice]:
    return [notice(code, line.number, text=line.text) for line in lines]


def text_after_list(lines: Sequence[Line]) -> list[RosterNotice]:
    return [notice(NoticeCode.TEXT_AFTER_LIST, lines[0].number, text=lines[0].text, count=len(lines))] if lines else []
