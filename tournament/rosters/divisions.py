"""Says whether the names of some groups make them divisions, and which comes first."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from tournament.rosters.names import search_key

_RANKS = (
    "honor honour",
    "primera primer primero first",
    "segunda segundo segona segon second",
    "tercera tercer tercero third",
    "cuarta cuarto quarta quart fourth",
    "quinta quinto cinquena cinque fifth",
    "sexta sexto sisena sise sixth",
    "septima septimo setena sete seventh",
    "octava octavo huitena vuitena eighth",
)
_ORDINALS = {word: rank for rank, words in enumerate(_RANKS) for word in words.split()}
_IN_DIGITS = re.compile(r"\b([0-9]{1,2})\.?(?:°|(?:[aonrte]|er|era|ra|ro|d[ao]|t[ao]|na|st|nd|rd|th)\b)")
_DIVISION = re.compile(r"\bdivisio(n|ns|nes)?\b")
_REGION = re.compile(r"\b(norte?|nord|north|sur|sud|south|este?|east|oeste?|west|centr[eo])\b")


def ordinal_in(name: str) -> int | None:
    """Returns 2 for "Segona" or "2.ª División". A division of honour is 0, above the first."""
    key = search_key(name)
    if in_digits := _IN_DIGITS.search(key):
        return int(in_digits[1])
    return next((_ORDINALS[word] for word in re.findall(r"\w+", key) if word in _ORDINALS), None)


def have_ordinals(names: Collection[str]) -> bool:
    """Returns whether every name gives its rank, and so their order."""
    ranks = set(map(ordinal_in, names))
    return len(ranks) > 1 and None not in ranks


def beside_the_one_before(names: Sequence[str]) -> set[str]:
    """Returns those of these divisions, listed from the top, that share an ordinal with the one before.

    "Segunda B" stands beside "Segunda A". Nothing stands beside the first, whose winner is the champion.
    """
    if not have_ordinals(names):
        return set()
    top = ordinal_in(names[0])
    return {name for before, name in pairwise(names) if ordinal_in(name) == ordinal_in(before) != top}


def read_as_divisions(names: Collection[str], header: str = "") -> bool:
    """Returns whether groups with these names, from a column with that header, stand one above another.

    "Primera A" and "Primera B" do not, nor do "División Norte" and "División Sur".
    """
    if len(names) < 2:
        return False
    ranks = [rank for name in names if (rank := ordinal_in(name)) is not None]
    if ranks and ranks.count(min(ranks)) > 1:
        return False
    keys = [search_key(f"{header} {name}") for name in names]
    return have_ordinals(names) or all(_DIVISION.search(key) and not _REGION.search(key) for key in keys)
