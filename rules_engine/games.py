"""Registers the games that can be scored. This is the only list of them."""

from typing import Any

from rules_engine.cuarenta.game import CUARENTA
from rules_engine.errors import Code, Refusal
from rules_engine.game import Game
from rules_engine.truc.game import TRUC
from rules_engine.vocabulary import Translator, Vocabulary
from rules_engine.words import LETTERS, Names, Words

GAMES: dict[str, Game[Any]] = {"cuarenta": CUARENTA, "truc": TRUC}


def game_named(name: str) -> Game[Any]:
    if name not in GAMES:
        raise Refusal(Code.BAD_OPTION, case="value", name="game", value=name[:40], allowed=", ".join(GAMES))
    return GAMES[name]


def words_of(game: str, translator: Translator, names: Names = LETTERS) -> Words:
    """Returns a game's words or, with no game, only those that all games have."""
    return GAMES[game].words(translator, names) if game else Words(Vocabulary(), translator, names)
