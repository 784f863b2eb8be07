"""Taking a name out of free text, however its case and accents were typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache


class Scrubber:
    """Replaces whole words only. A name in `spared` stays, though it may hold one that goes."""

    def __init__(self, replacements: Mapping[str, str], spared: Iterable[str] = ()) -> None:
        going = {_folded(old): new for old, new in replacements.items() if old.strip()}
        holding = (name for name in map(_folded, spared) if any(old in name for old in going))
        self._new: dict[str, str | None] = {**dict.fromkeys(holding), **going}
        longest_first = "|".join(map(re.escape, sorted(self._new, key=len, reverse=True))) or "(?!)"
        self._names = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)")

    def __call__(self, text: str) -> str:
        for found in reversed(list(self._names.finditer(_folded(text)))):
            if (new := self._new[found[0]]) is not None:
                text = text[: found.start()] + new + text[found.end() :]
        return text


def _folded(text: str) -> str:
    """A letter for a letter, so that places in it are places in the text."""
    return text.lower() if text.isascii() else "".join(map(_plain, text))


@lru_cache(maxsize=4096)
def _plain(letter: str) -> str:
    return unicodedata.normalize("NFD", letter.lower())[0]
