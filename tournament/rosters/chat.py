"""Tells what people wrote in a chat from what the chat adds when several messages are copied together."""

import re

_DATE = r"\d{1,2}/\d{1,2}(?:/\d{2,4})?"
_TIME = r"\d{1,2}:\d{2}(?::\d{2})?(?:\s?[ap]\.?\s?m\.?)?"
_STAMP = re.compile(rf'(?:\[(?:{_DATE},? {_TIME}|{_TIME},? {_DATE})\]|{_DATE},? {_TIME} -) [^:"“]{{1,60}}: ?', re.I)
# A calendar's line starts alike. Its year is whole or left out, or it goes on with a match, a table or a second hour.
_OF_A_CALENDAR = re.compile(rf"\d+/\d+(?:/\d{{4}})? {_TIME} -|{_DATE} {_TIME} - (?!\+)[^:]*(?: - |[\t;]|\d:)")
_REMARK = re.compile(r" ?<[^<>@]{1,60}>$")  # that a message was edited, or was a picture
_OWN = re.compile(
    rf"|null|{_DATE},? {_TIME} - (?!.*(?: - | \d-\d )).*|\w+ (?:omitid[oa]|omesa?|omès|omitted)"
    r"|.*(?:extremo a extremo|extrem a extrem|end-to-end|\((?:archivo adjunto|fitxer adjunt|file attached)\)"
    r"| añadió a | creó (?:el|este) grupo| se unió | salió del grupo"
    r"|se eliminó este mensaje|eliminaste este mensaje|(?:suprimit|eliminat) aquest missatge"
    r"|missatge s'ha (?:suprimit|eliminat)|message was deleted|deleted this message).*",
    re.IGNORECASE,
)


def message_in(line: str, may_be_a_match: bool) -> str | None:
    """Returns a line without its time and sender, or None if it has none."""
    stamp = None if may_be_a_match and _OF_A_CALENDAR.match(line) else _STAMP.match(line)
    return _REMARK.sub("", line[stamp.end() :]) if stamp else None


def is_the_chats_own(line: str) -> bool:
    """Returns whether a line of a chat is nobody's, as one that says who has joined."""
    return bool(_OWN.fullmatch(line))
