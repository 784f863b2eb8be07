"""Says whether what somebody typed finds a name."""

import re
from collections.abc import Sequence

from tournament.rosters.names import search_key

_BETWEEN_WORDS = re.compile(r'[\s,;:./&+()"¡!¿?-]+')
_JOINING_WORDS = frozenset({"y", "i", "e", "and"})


def finds(typed: Sequence[str], text: str) -> bool:
    """Returns whether the text holds all those words of a `search_key`, whatever their order and punctuation.

    A word that joins two names is left out, since it is "y" to one reader and "i" to another. A letter alone must begin
    a word, so that "pilar a" does not find "Pilar B".
    """
    key = search_key(text)
    words = _words(" ".join(typed))
    if not words:
        return all(word in key for word in typed)
    wanted = [word for place, word in enumerate(words) if word not in _JOINING_WORDS or place in (0, len(words) - 1)]
    spaced = " " + " ".join(_words(key))
    return all((f" {word}" if len(word) == 1 and word.isalpha() else word) in spaced for word in wanted)


def searchable(*texts: str) -> str:
    """Returns texts as the plain words that a database can look through, or for."""
    return " ".join(_words(search_key(" ".join(texts))))


def _words(key: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(key.replace("'", "")) if word]
