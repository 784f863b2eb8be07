"""Reads the awards that a house adds to a game, such as `flor=3, cuatro caídas=game`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules_engine.entries import folded, one_line
from rules_engine.errors import HOUSE_RULE, Code, Refusal
from rules_engine.options import AWARDS

WHOLE_GAME = "game"
MAX_AWARDS, MAX_NAME = 8, 30
MAX_TALLIED = 40  # in one entry of a free tally

_FOR_A_GAME = (WHOLE_GAME, "chica", "cama")
_AWARD = re.compile(rf"((?:[^\W_]| ){{1,{MAX_NAME}}}?)(?: ?[=:] ?| )([0-9]{{1,2}}|[^\W\d]+)")


class HouseAward(NamedTuple):
    name: str  # as the organizer spells it
    points: int | None  # none if it wins the game

    def __str__(self) -> str:
        return f"{self.name}={self.points or WHOLE_GAME}"


def checked_awards(text: str, step: int) -> str:
    """Returns the option's value as it is stored. Every award's points must be a multiple of `step`."""
    awards = awards_in(text).values()
    for award in awards:
        if (award.points or 0) % step:
            raise Refusal(Code.BAD_OPTION, HOUSE_RULE, "odd_award", name=award.name)
    return ", ".join(map(str, awards)) or AWARDS.default


@lru_cache(maxsize=64)
def awards_in(text: str) -> Mapping[str, HouseAward]:
    """Returns the awards by their folded names, or raises `Refusal`."""
    text = one_line(text)
    parts = [] if folded(text) == AWARDS.default else [part.strip() for part in re.split("[,;]", text) if part.strip()]
    if len(parts) > MAX_AWARDS:
        raise Refusal(Code.BAD_OPTION, HOUSE_RULE, "many_awards", most=MAX_AWARDS)
    awards: dict[str, HouseAward] = {}
    for award in map(_award, parts):
        if awards.setdefault(folded(award.name), award) is not award:
            raise Refusal(Code.BAD_OPTION, HOUSE_RULE, "repeated_award", name=award.name)
    return awards


def _award(text: str) -> HouseAward:
    found = _AWARD.fullmatch(text)
    worth = folded(found[2]) if found else ""
    if not (found and (worth in _FOR_A_GAME or (worth.isdecimal() and int(worth)))):
        raise Refusal(Code.BAD_OPTION, HOUSE_RULE, "award", text=text[:60], most=MAX_NAME)
    return HouseAward(found[1].strip(), int(worth) if worth.isdecimal() else None)
