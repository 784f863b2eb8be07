"""Cleans, matches and orders names."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from tournament.rosters.roster import MAX_NAME

_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Cs"}
# Unicode counts these as letters, marks or symbols, yet they print nothing.
_BLANK_GLYPHS = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\ufffc\ufffe\uffff]")
# Between two emoji the joiner is not invisible: it makes them one picture.
_JOINER = "\u200d"
_EMOJI = "[\u2600-\u27bf\U0001f300-\U0001faff]"
_STRAY_JOINER = re.compile(f"(?<!{_EMOJI}){_JOINER}|{_JOINER}(?!{_EMOJI})")
_PLAIN_PUNCTUATION = str.maketrans("’‘‚´`ʼ′“”«»–—", "'''''''\"\"\"\"--")
_GEMINATE_L = re.compile(r"(?<=l)[·•∙‧.](?=l)")
_BETWEEN_PEOPLE = re.compile(r"/| y | i | and | & ", re.IGNORECASE)
_BETWEEN_PLAYERS = re.compile(r"(\s*[/&+,]\s*| (?:y|i|e|and|-|–) )", re.IGNORECASE)
MAX_PAIR_NAME = 170
_ALIKE = 0.75
_AFTER_EVERY_LETTER = "\U0010ffff"


def clean(text: str) -> str:
    """Returns the text in NFC, with no invisible or control characters, and with single spaces."""
    if not text.isprintable():
        text = "".join(filter(_is_kept, text))
    visible = _STRAY_JOINER.sub("", _BLANK_GLYPHS.sub("", text))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def search_key(text: str) -> str:
    """Returns a key that is equal for the ways in which people type the same name."""
    return _without_accents(_folded(text))


def sort_key(text: str) -> tuple[str | int, ...]:
    """Returns a key for Spanish order: ñ after n, accents ignored, numbers by their value."""
    letters = _without_accents(_folded(text).replace("ñ", "n" + _AFTER_EVERY_LETTER)).lstrip("¡¿\"'(")
    # Splitting puts text at even places and numbers at odd ones, so any two keys compare.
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
    """Returns the parts of a name such as "Ana y Luis" or "Ana / Luis"."""
    return [part.strip() for part in _BETWEEN_PEOPLE.split(name) if part.strip()]


def two_people_in(name: str) -> list[str]:
    """Returns the two people of a name that is plainly two people's. "Falla Plaça Major i Adjacents" has none."""
    parts = [part.strip() for part in name.split("/")] if "/" in name else people_in(name)
    is_plain = "/" in name or all(len(part.split()) <= 2 for part in parts)
    return parts if is_plain and len(parts) == 2 and all(parts) else []


def is_a_nickname(name: str) -> bool:
    """Returns whether a name is plainly a whole pair's, such as "Los Chullas" or "Falla El Pilar"."""
    return bool(re.match(r"(los|las|els|les|the|falla|pena|penya|club|bar|casal) ", search_key(name)))


def pair_key(name: str) -> tuple[str, ...]:
    """Returns the key by which two pairs have the same name: `search_key`, with its people in any order."""
    return tuple(sorted(filter(None, _BETWEEN_PLAYERS.split(search_key(name))[::2]))) or (name,)


def one_spelling(names: Mapping[int, str]) -> dict[int, str]:
    """Returns the names, each written as the first that is the same by `search_key`."""
    first: dict[str, str] = {}
    return {owner: first.setdefault(search_key(name), name) for owner, name in names.items()}


def named_after(players: Sequence[str]) -> str:
    """Returns the name of a pair that has none of its own."""
    name = " / ".join(players)
    return name if len(name) <= MAX_PAIR_NAME else name[: MAX_PAIR_NAME - 1].rstrip(" /") + "…"


def fits_a_pair(name: str) -> bool:
    """Returns whether a name is short enough. A pair's name may be as long as those of its two players together."""
    return len(name) <= MAX_PAIR_NAME and all(len(part) <= MAX_NAME for part in _BETWEEN_PLAYERS.split(name))


def players_of(name: str, players: Sequence[str]) -> Sequence[str]:
    """Returns the players that are listed, or else the two that the pair's name seems to hold.

    It serves to notice somebody who is in two pairs.
    """
    return players or (parts if len(parts := people_in(name)) == 2 else ())


def players_changed(before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    """Maps each player who is no longer listed to the one written instead. The order may have changed too."""
    gone, new = [each for each in before if each not in after], [each for each in after if each not in before]
    return dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}


def is_respelling(name: str, other: str) -> bool:
    """Returns whether two names seem to be one person's: with a slip mended, or more or fewer of its words."""
    keys = search_key(name), search_key(other)
    words, other_words = (set(key.split()) for key in keys)
    return words <= other_words or other_words <= words or SequenceMatcher(None, *keys).ratio() >= _ALIKE


def renamed_after(name: str, players: Sequence[str], changes: Mapping[str, str]) -> str | None:
    """Returns the new name of a pair that is called after its players, once some have changed.

    It returns None for any other name. A player that the name has in short, as "Pep" for "Pep Soler", stays so while
    that is still part of their name.
    """
    pieces, place, unnamed = _BETWEEN_PLAYERS.split(name), 0, list(players)
    renamed: list[str] = []
    while place < len(pieces):
        # The longest run first, since a surname may hold a joining word: "Josep Puig i Ferrer".
        runs = ((end, "".join(pieces[place:end])) for end in range(len(pieces), place, -2))
        found = next(((end, run, each) for end, run in runs for each in _called(run, unnamed)), None)
        if found is None:
            return None
        end, run, player = found
        unnamed.remove(player)
        now = changes.get(player, player)
        stays = now == player or (search_key(run) != search_key(player) and set(run.split()) <= set(now.split()))
        renamed += [run if stays else now, *pieces[end : end + 1]]
        place = end + 1
    return "".join(renamed)[:MAX_PAIR_NAME] if len(players) - len(unnamed) > 1 else None


def _called(text: str, players: Sequence[str]) -> list[str]:
    """Returns the players whose name is this text, and then those whose name has all its words."""
    key = search_key(text)
    fitting = (each for each in players if key and set(key.split()) <= set(search_key(each).split()))
    return sorted(fitting, key=lambda each: search_key(each) != key)


def players_beyond(name: str, players: Sequence[str]) -> list[str]:
    """Returns the players to show beside a pair's name: none, if that gives them all already."""
    return list(players) if any(search_key(player) not in search_key(name) for player in players) else []
