"""Defines what Cuarenta remembers between two counts."""

from dataclasses import dataclass

from rules_engine.sides import Score, Side
from rules_engine.state import MatchState


@dataclass(frozen=True, slots=True)
class CuarentaHand:
    dealer: Side = Side.A
    begun: bool = False
    second_deal: bool = False
    card_played: bool = False  # in this deal
    rondas: Score = (0, 0)  # in this deal
    captures: Score = (0, 0)

    def dropped(self) -> "CuarentaHand":
        return CuarentaHand(self.dealer)

    def passed(self) -> "CuarentaHand":
        return CuarentaHand(self.dealer.rival)


State = MatchState[CuarentaHand]
