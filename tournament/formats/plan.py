"""Defines what a format lays out: matches whose two slots each say where their pair comes from."""

from dataclasses import dataclass
from enum import StrEnum


class Origin(StrEnum):
    SEED = "seed"
    WINNER = "winner"
    LOSER = "loser"
    BYE = "bye"
    REMATCH = "rematch"  # side A of that match if it lost there, and otherwise a bye


class Section(StrEnum):
    """Names the part of a stage that a round belongs to."""

    MAIN = "main"
    THIRD_PLACE = "third_place"
    LOSERS = "losers"
    GRAND_FINAL = "grand_final"
    SECOND_FINAL = "second_final"


@dataclass(frozen=True, slots=True)
class Source:
    origin: Origin
    number: int = 0  # of the seed, or of the earlier match

    @property
    def feeder(self) -> int | None:
        """Returns the number of the match that fills this slot, if one does."""
        return None if self.origin in (Origin.SEED, Origin.BYE) else self.number


@dataclass(frozen=True, slots=True)
class PlannedMatch:
    number: int  # from 1 within the stage, and higher than that of any match that feeds it
    round: int  # in playing order across sections, so higher than that of any match that feeds it
    sources: tuple[Source, Source]
    section: Section = Section.MAIN
    group: int = 1
