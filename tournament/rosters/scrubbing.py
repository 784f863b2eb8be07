"""Takes a name out of free text, however its case and accents were typed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

Span = tuple[int, int]

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_APOSTROPHES = "’‘´`ʼ"


class Scrubber:
    """Replaces whole words only. A name in `spared` stays, though it may hold one that goes."""

    def __init__(self, replacements: Mapping[str, str], spared: Iterable[str] = ()) -> None:
        going = {_key(old): new for old, new in replacements.items() if old.strip()}
        holding = (name for name in map(_key, spared) if any(old in name for old in going)) if going else ()
        self._new: dict[str, str | None] = {**dict.fromkeys(holding), **going}
        patterns = (r"\s+".join(map(re.escape, name.split())) for name in sorted(self._new, key=len, reverse=True))
        self._names = re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns) or '(?!)'})(?![^\W_])")

    def __call__(self, text: str) -> str:
        return replaced(text, self.found_in(text))

    def found_in(self, text: str) -> Iterator[tuple[Span, str]]:
        """Yields where each name that goes is, with what takes its place."""
        for found in self._names.finditer(_folded(text)):
            if (new := self._new[" ".join(found[0].split())]) is not None:
                yield found.span(), new


def replaced(text: str, changes: Iterable[tuple[Span, str]]) -> str:
    """Returns the text with these parts changed. Of two that overlap, the first is."""
    pieces, place = [], 0
    for (start, end), new in sorted(changes):
        if start >= place:
            pieces += [text[place:start], new]
            place = end
    return "".join([*pieces, text[place:]])


def _key(name: str) -> str:
    return " ".join(_folded(name).split())


def _folded(text: str) -> str:
    """Drops case and accents, letter for letter, so that positions in the result are positions in the text."""
    return _NOT_ASCII.sub(lambda letter: _plain(letter[0]), text).lower()


@lru_cache(maxsize=4096)
def _plain(letter: str) -> str:
    return "'" if letter in _APOSTROPHES else unicodedata.normalize("NFD", letter.lower())[0]
