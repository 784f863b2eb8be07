"""Tells what people wrote in a chat from what the chat adds when several messages are copied together."""

import re

_DATE = r"\d{1,2}/\d{1,2}(?:/\d{2,4})?"
_TIME = r"\d{1,2}:\d{2}(?::\d{2})?(?:\s?[ap]\.?\s?m\.?)?"
_STAMP = re.compile(
    rf"(?:\[(?:{_DATE},? {_TIME}|{_TIME},? {_DATE})\]|{_DATE}, {_TIME} -) [^:]{{1,60}}: ?"
    # A calendar's line starts alike, and may go on with a match, a table's number or the hour when it ends.
    rf"|{_DATE} {_TIME} - (?!.{{0,60}}? - [^:]*: ?\d+ ?-)(?:\+[\d ()-]+|[^:\t;]{{0,59}}[^\d:]): ?",
    re.IGNORECASE,
)
_REMARK = re.compile(r"\s*<[^<>@]{1,60}>$")  # that a message was edited, or was a picture
_OWN = re.compile(
    rf"|{_DATE},? {_TIME} - .*|.*(?:extremo a extremo|extrem a extrem|end-to-end).*"
    r"|(?:se elimin. este mensaje|eliminaste este mensaje|.*missatge.*(?:suprimit|eliminat)|.*(?:suprimit|eliminat) "
    r"aquest missatge|this message was deleted|you deleted this message)\.?|\w+ (?:omitid[oa]|omesa?|omès|omitted)",
    re.IGNORECASE,
)


def message_in(line: str) -> str | None:
    """Returns a line without its time and sender, or None if it has none."""
    stamp = _STAMP.match(line)
    return _REMARK.sub("", line[stamp.end() :]) if stamp else None


def is_the_chats_own(line: str) -> bool:
    """Returns whether a line of a chat is nobody's, as one that says who has joined."""
    return bool(_OWN.fullmatch(line))
