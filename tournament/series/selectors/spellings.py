"""Decides how a series writes each player's and each club's name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from tournament.rosters.identities import care_in_spelling, identity_key
from tournament.series.selectors.people import IdentityRow, Register

_NAMESAKES_NUMBER = re.compile(r" \([0-9]+\)$")


class Spellings:
    """Gives each name as an organizer chose it, or else as public tournaments most often write it."""

    def __init__(self, register: Register, public: Iterable[str], private: Iterable[str]) -> None:
        self.register = register
        self._commonest = _commonest(private) | _commonest(public)

    def __getitem__(self, pk: int) -> str:
        row = self.register.rows[pk]
        if row.chosen_name or row.key not in self._commonest:
            return row.chosen_name or row.name
        number = _NAMESAKES_NUMBER.search(row.name) if row.is_namesake else None
        return self._commonest[row.key] + (number[0] if number else "")

    def row(self, pk: int) -> IdentityRow:
        """Returns the row, with its name as it is shown."""
        return self.register.rows[pk]._replace(name=self[pk])

    def has_words(self, pk: int, keys: Iterable[str]) -> bool:
        row = self.register.rows[pk]
        return all(key in row.key or key in identity_key(row.chosen_name) for key in keys)


def as_typed(row: IdentityRow) -> str:
    """Returns a row's name without the number that tells a namesake."""
    return _NAMESAKES_NUMBER.sub("", row.name) if row.is_namesake else row.name


def _commonest(names: Iterable[str]) -> dict[str, str]:
    times, by_key = Counter(names), defaultdict(list)
    for name in times:
        by_key[identity_key(name)].append(name)
    return {key: max(own, key=lambda name: (times[name], care_in_spelling(name))) for key, own in by_key.items()}
