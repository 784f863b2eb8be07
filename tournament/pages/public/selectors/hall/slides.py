"""Defines a slide of the hall's screen, and its address."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

from tournament.core.selectors.paging import page_count, whole_number

Item = TypeVar("Item")


class SlideKind(IntEnum):
    """Lists the kinds of slide, in the order in which they are shown."""

    WELCOME = 0
    PODIUM = 1
    CALLS = 2
    SCORES = 3
    BRACKET = 4
    STANDINGS = 5
    RUNNERS_UP = 6
    RANKING = 7
    CHAMPIONS = 8
    SPONSORS = 9
    DRAW = 10  # it is asked for, and is in no turn


@dataclass(frozen=True, slots=True, order=True)
class Slide:
    """Says what it shows and not where it comes in the turn, so it is the same slide when others come and go."""

    stage: int  # its number, or 0 for what is of the whole tournament
    kind: SlideKind
    part: int = 0
    column: int = 0
    page: int = 0

    @property
    def name(self) -> str:
        return self.kind.name.lower()


@dataclass(frozen=True, slots=True, order=True)
class Stop:
    """Stands for a slide in one lap of the turn. Calls and scores are in every lap."""

    lap: int
    slide: Slide

    def __str__(self) -> str:
        slide = self.slide
        return "-".join(map(str, (slide.name, slide.stage, slide.part, slide.column, slide.page, self.lap)))


def stop_at(address: str) -> Stop | None:
    name, *rest = address.split("-")
    numbers = [number for each in rest if (number := whole_number(each)) is not None]
    if name.upper() not in SlideKind.__members__ or len(numbers) != 5:
        return None
    stage, part, column, page, lap = numbers
    return Stop(lap, Slide(stage, SlideKind[name.upper()], part, column, page))


def shared_out(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Splits items into the fewest pages, and evenly, so that the last is as full as the first."""
    pages = page_count(len(items), most) if items else 0
    ends = [page_count(len(items) * page, pages) for page in range(1, pages + 1)]
    return [items[start:end] for start, end in zip([0, *ends], ends, strict=False)]
