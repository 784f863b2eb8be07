"""The games that can be scored."""

from typing import Any

from rules_engine.cuarenta.game import CUARENTA
from rules_engine.errors import Code, Refusal
from rules_engine.game import Game
from rules_engine.truc.game import TRUC

GAMES: dict[str, Game[Any]] = {"cuarenta": CUARENTA, "truc": TRUC}


def game_named(name: str) -> Game[Any]:
    if name not in GAMES:
        raise Refusal(Code.BAD_OPTION, case="value", name="game", value=name[:40], allowed=", ".join(GAMES))
    return GAMES[name]
