"""Defines rule options as data, from which set-up forms and rules pages are generated."""

from collections.abc import Mapping
from dataclasses import dataclass

RULES_VERSION = 2  # raised when a change would make an old log replay differently
RULES_VERSIONS = range(1, RULES_VERSION + 1)


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    values: tuple[str, ...]  # the default first
    asked: bool = False  # tables differ so much that set-up asks
    agreeable: bool = False  # two pairs may change it for their match
    is_variant: bool = False  # it is newer than some tablets' taps, whose digest of the rules it must not change

    @property
    def default(self) -> str:
        return self.values[0]


MATCH_OPTIONS = (
    Option("games_to_win", ("2", "1", "3", "4", "5"), asked=True),
    Option("play_all", ("no", "yes")),
)
AWARDS = Option("awards", ("none",), is_variant=True)  # or else text, which `house` reads
HOUSE_OPTIONS = (AWARDS, Option("free_tally", ("no", "yes"), is_variant=True))


@dataclass(frozen=True, slots=True)
class Rules:
    """Holds a game's name and a value for every one of its options."""

    game: str
    options: Mapping[str, str]
    target: int
    version: int = RULES_VERSION

    def __getitem__(self, name: str) -> str:
        return self.options[name]

    def number(self, name: str) -> int:
        return int(self.options[name])

    def is_on(self, name: str) -> bool:
        return self.options[name] == "yes"

    @property
    def games_to_win(self) -> int:
        return self.number("games_to_win")

    @property
    def most_games(self) -> int:
        return 2 * self.games_to_win - 1

    @property
    def games_for_walkover(self) -> int:
        return self.most_games if self.is_on("play_all") else self.games_to_win
