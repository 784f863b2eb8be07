"""Cleaning, matching and ordering of names."""

import re
import unicodedata
from collections.abc import Sequence

_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Cs"}
# Unicode counts these as letters, marks or symbols, yet they print nothing.
_BLANK_GLYPHS = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\ufffc]")
# Between two emoji the joiner is not invisible: it makes them one picture.
_JOINER = "\u200d"
_EMOJI = "[\u2600-\u27bf\U0001f300-\U0001faff]"
_STRAY_JOINER = re.compile(f"(?<!{_EMOJI}){_JOINER}|{_JOINER}(?!{_EMOJI})")
_PLAIN_PUNCTUATION = str.maketrans("’‘‚´`ʼ′“”«»–—", "'''''''\"\"\"\"--")
_GEMINATE_L = re.compile(r"(?<=l)[·•∙‧.](?=l)")
_AFTER_EVERY_LETTER = "\U0010ffff"


def clean(text: str) -> str:
    """Return the text in NFC, with no invisible or control characters, and with single spaces."""
    if not text.isprintable():
        text = "".join(filter(_is_kept, text))
    visible = _STRAY_JOINER.sub("", _BLANK_GLYPHS.sub("", text))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def search_key(text: str) -> str:
    """Return a key that is equal for the ways in which people type the same name."""
    return _without_accents(_folded(text))


def sort_key(text: str) -> tuple[str | int, ...]:
    """Return a key for Spanish order: ñ after n, accents ignored, figures by their value."""
    letters = _without_accents(_folded(text).replace("ñ", "n" + _AFTER_EVERY_LETTER)).lstrip("¡¿\"'(")
    # Splitting puts text at even places and figures at odd ones, so any two keys compare.
    parts = re.split(r"([0-9]{1,18})", letters)
    return tuple(int(part) if place % 2 else part for place, part in enumerate(parts))


def _is_kept(character: str) -> bool:
    return character.isspace() or character == _JOINER or unicodedata.category(character) not in _INVISIBLE_CATEGORIES


def _folded(text: str) -> str:
    plain = unicodedata.normalize("NFKC", clean(text).translate(_PLAIN_PUNCTUATION))
    return _GEMINATE_L.sub("", plain.casefold())


def _without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def people_in(name: str) -> list[str]:
    """The parts of a name such as "Ana y Luis" or "Ana / Luis"."""
    return [part.strip() for part in re.split(r"/| y | i | and | & ", name, flags=re.IGNORECASE) if part.strip()]


def players_of(name: str, players: Sequence[str]) -> Sequence[str]:
    """For noticing somebody in two pairs: those listed, or else the two that the pair's name seems to hold."""
    return players or (parts if len(parts := people_in(name)) == 2 else ())
