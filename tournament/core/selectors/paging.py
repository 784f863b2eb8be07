"""Long lists, a page at a time."""

from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

Item = TypeVar("Item")

NEIGHBOURS_LINKED = 2


@dataclass(frozen=True, slots=True)
class Page(Generic[Item]):
    items: list[Item]
    number: int
    last: int
    total: int  # of items, on all pages

    @property
    def links(self) -> list[int | None]:
        """The page numbers to offer, with None for each gap."""
        near = range(max(1, self.number - NEIGHBOURS_LINKED), min(self.last, self.number + NEIGHBOURS_LINKED) + 1)
        links: list[int | None] = []
        for number in sorted({1, *near, self.last}):
            links += [number] if number == 1 or number - 1 in links else [None, number]
        return links


def whole_number(text: str | None) -> int | None:
    """The number in a piece of an address, which may hold anything."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else None


def page_count(total: int, size: int) -> int:
    return ceil(total / size)


def page_of(items: list[Item], number: int | None, size: int) -> Page[Item]:
    """A number past the end gives the last page, since a live list can shrink under its reader."""
    number, last = _within(number, len(items), size)
    return Page(items[(number - 1) * size : number * size], number, last, len(items))


def _within(number: int | None, total: int, size: int) -> tuple[int, int]:
    last = max(1, page_count(total, size))
    return min(number or 1, last), last
