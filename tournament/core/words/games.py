"""Gives the engine's words in the language of the request."""

from functools import cache

from django.utils import translation
from django.utils.translation import gettext as _

from rules_engine.errors import Refusal
from rules_engine.games import words_of
from rules_engine.ledger import LaterEntryRefused
from rules_engine.words import LETTERS, Names, Words


def game_words(game: str, names: Names = LETTERS) -> Words:
    return words_of(game, translation, names)


def game_terms(game: str) -> dict[str, str]:
    return dict(_terms_in(game, translation.get_language()))


@cache  # a table asks for them in every row
def _terms_in(game: str, _language: str) -> dict[str, str]:
    return game_words(game).terms()


def games_titles(game: str) -> tuple[str, str]:
    """Returns the headings of a table's games won and lost."""
    won, lost = (title % game_terms(game) for title in (_("%(games)s won"), _("%(games)s lost")))
    return won.capitalize(), lost.capitalize()


def refusal_message(refusal: Refusal, names: Names = LETTERS) -> str:
    return game_words(refusal.game, names).refusal(refusal)


def later_entry_message(error: LaterEntryRefused, names: Names = LETTERS) -> str:
    return error.message(game_words(error.refusal.game, names))
