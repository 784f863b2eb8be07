"""Defines the words that a game supplies.

They are English, marked for gettext, and translated only when they are shown.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from rules_engine.entries import Entry
from rules_engine.options import Rules
from rules_engine.sides import Side
from rules_engine.state import GameResult


class Translator(Protocol):
    """Translates messages. `gettext.GNUTranslations` is one, and so is the module `django.utils.translation`."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


PlayerAt = Callable[[str], str]  # from a seat, such as "A1", to what its player is called


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogs, and leaves it in English."""
    return message


YES_OR_NO = {"yes": gettext_noop("Yes"), "no": gettext_noop("No")}


@dataclass(frozen=True, slots=True)
class OptionQuestion:
    """Describes an option as set-up asks it."""

    label: str
    answers: Mapping[str, str] = field(default_factory=dict)  # for the values that are not plain numbers


def own_side(entry: Entry) -> Side | None:
    return entry.side if entry.names_a_side else None


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Holds a game's words. What it leaves out is worded as in `common_words`, or as its own key."""

    title: str = ""  # the game's name, the same in every language
    tagline: str = ""
    rules_title: str = gettext_noop("Rules")
    games: str = gettext_noop("Games")  # what a match is made of
    points: str = gettext_noop("Points")  # what a game is made of
    game_in_a_sentence: str = gettext_noop("game")
    games_in_a_sentence: str = gettext_noop("games")
    numbered_game: str = gettext_noop("Game %(number)s")
    game_won: str = gettext_noop("Game to %(pair)s, %(score)s")
    whole_game: str = gettext_noop("the game")  # as what something is worth
    awards_example: str = ""  # of a house's own, as set-up suggests them
    final_score: str = gettext_noop("It is this game's final score")
    result_in_games: str = gettext_noop("It is the match's result, in games")
    offline_advice: str = gettext_noop("Last confirmed score. Go on: your taps will be sent.")
    halves: tuple[str, str] = ("", "")  # of a game's points, on a paper sheet
    verbs: Mapping[str, str] = field(default_factory=dict)  # and the reasons of awards
    verbs_under: Callable[[Rules], Mapping[str, str]] = lambda _rules: {}  # those that some rules call otherwise
    notices: Mapping[str, str] = field(default_factory=dict)
    refusals: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by code and case
    named_rules: Mapping[str, str] = field(default_factory=dict)  # those that have no number
    endings: Mapping[str, str] = field(default_factory=dict)
    presets: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, OptionQuestion] = field(default_factory=dict)
    # For an entry of which its verb says too little.
    title_of: Callable[[Entry, Translator, PlayerAt], str | None] = lambda _entry, _translator, _player: None
    side_of: Callable[[Entry], Side | None] = own_side
    remark_on: Callable[[GameResult], str] = lambda _result: ""
    card_name: Callable[[str, Translator], str] = lambda card, _translator: card
