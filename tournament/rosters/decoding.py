"""From the bytes of a text file to its text. Encoding guessers misread short lists, so the order is fixed."""

import codecs
import re

from tournament.rosters.roster import Problem, RosterError, notice

# UTF-32 goes first because its little-endian mark starts like that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_OTHER_FORMAT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)", re.IGNORECASE)


def decode(data: bytes) -> str:
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding) if encoding else _decode_narrow(data.removeprefix(codecs.BOM_UTF8))
    except UnicodeDecodeError as error:
        raise RosterError(notice(Problem.DAMAGED_FILE)) from error
    text = text.rstrip("\x00\x1a")
    if _is_binary(text[:4096]) or _OTHER_FORMAT.match(text):
        raise RosterError(notice(Problem.NOT_TEXT))
    return text


def _is_binary(head: str) -> bool:
    """A stray control character does not make a list binary."""
    return len(_CONTROL.findall(head)) > len(head) / 50


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each Latin letter.
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) / 3:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Line by line, because a list that two people added to can hold both encodings.
        return "".join(line.decode() if _is_utf8(line) else _windows(line) for line in data.splitlines(keepends=True))


def _is_utf8(line: bytes) -> bool:
    return line.isascii() or line.decode(errors="ignore").encode() == line


def _windows(line: bytes) -> str:
    return line.decode("cp1252", errors="replace")
