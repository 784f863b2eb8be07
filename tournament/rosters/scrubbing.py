"""Taking a name out of free text, however its case and accents were typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache


class Scrubber:
    """Replaces whole words only. A name in `spared` stays, though it may hold one that goes.

    One in `if_alone` stays beside another word with a capital: "Ana" goes, but not from "Santa Ana".
    """

    def __init__(
        self, replacements: Mapping[str, str], spared: Iterable[str] = (), if_alone: Iterable[str] = ()
    ) -> None:
        self._if_alone = set(map(_folded, if_alone))
        going = {_folded(old): new for old, new in replacements.items() if old.strip()}
        holding = (name for name in map(_folded, spared) if any(old in name for old in going))
        self._new: dict[str, str | None] = {**dict.fromkeys(holding), **going}
        longest_first = "|".join(map(re.escape, sorted(self._new, key=len, reverse=True))) or "(?!)"
        self._names = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)")

    def __call__(self, text: str) -> str:
        for found in reversed(list(self._names.finditer(_folded(text)))):
            new, before, after = self._new[found[0]], text[: found.start()], text[found.end() :]
            if new is not None and not (found[0] in self._if_alone and _is_part_of_a_name(before, after)):
                text = before + new + after
        return text


def _is_part_of_a_name(before: str, after: str) -> bool:
    return any(word and word[1].isupper() for word in (re.search(r"\b(\w)\w* $", before), re.match(r" (\w)", after)))


def _folded(text: str) -> str:
    """A letter for a letter, so that places in it are places in the text."""
    return text.lower() if text.isascii() else "".join(map(_plain, text))


@lru_cache(maxsize=4096)
def _plain(letter: str) -> str:
    return unicodedata.normalize("NFD", letter.lower())[0]
