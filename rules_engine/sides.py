"""Defines the two sides of a match, and scores, which have a number for each."""

from enum import StrEnum

Score = tuple[int, int]


class Side(StrEnum):
    A = "A"
    B = "B"

    @property
    def rival(self) -> "Side":
        return Side.B if self is Side.A else Side.A

    @property
    def place(self) -> int:
        """Returns this side's index in a `Score`."""
        return 0 if self is Side.A else 1


def with_value(score: Score, side: Side, value: int) -> Score:
    return (value, score[1]) if side is Side.A else (score[0], value)


def added(score: Score, side: Side, points: int) -> Score:
    return with_value(score, side, score[side.place] + points)


def leader(score: Score) -> Side | None:
    if score[0] == score[1]:
        return None
    return Side.A if score[0] > score[1] else Side.B
