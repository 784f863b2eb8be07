"""Removes the time and sender that a chat puts before each message when several are copied together."""

import re
from collections.abc import Sequence

from tournament.rosters.lines import Line
from tournament.rosters.roster import NoticeCode, RosterNotice, notice

_DATE = r"\d{1,2}/\d{1,2}(?:/\d{2,4})?"
_TIME = r"\d{1,2}:\d{2}(?::\d{2})?(?:\s?[ap]\.?\s?m\.?)?"
_STAMP = re.compile(rf"(?:\[(?:{_DATE},? {_TIME}|{_TIME},? {_DATE})\]|{_DATE},? {_TIME} -) [^:]{{1,60}}: ?", re.I)


def take_chat_stamps(lines: Sequence[Line]) -> tuple[list[Line], list[RosterNotice]]:
    stamps = [_STAMP.match(line.text) for line in lines]
    stamped = [line.number for line, stamp in zip(lines, stamps, strict=True) if stamp]
    bare = [
        Line(line.number, line.text[stamp.end() if stamp else 0 :]) for line, stamp in zip(lines, stamps, strict=True)
    ]
    return bare, [notice(NoticeCode.CHAT_STAMPS_REMOVED, stamped[0], count=len(stamped))] if stamped else []
