"""Cuts long lists into pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, Generic, TypeVar

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

Item = TypeVar("Item")

NEIGHBOURS_LINKED = 2
ROWS_A_PAGE = 100


@dataclass(frozen=True, slots=True)
class Page(Generic[Item]):
    items: list[Item]
    number: int
    last: int
    total: int  # of items, on all pages

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    @property
    def links(self) -> list[int | None]:
        """Returns the page numbers to offer, with None for each gap."""
        pages = Paginator(range(self.last), 1)
        elided = pages.get_elided_page_range(self.number, on_each_side=NEIGHBOURS_LINKED, on_ends=1)
        return [each if isinstance(each, int) else None for each in elided]


def whole_number(text: str | None) -> int | None:
    """Returns the number in a piece of an address, or None if it holds anything else."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else None


def page_count(total: int, size: int) -> int:
    return ceil(total / size)


def page_of(items: Sequence[Item] | QuerySet[Any, Item], number: int | None, size: int = ROWS_A_PAGE) -> Page[Item]:
    """Returns one page. A number past the end gives the last, since a live list can shrink under its reader."""
    paginator = Paginator(items, size)
    page = paginator.get_page(number or 1)
    return Page(list(page), page.number, paginator.num_pages, paginator.count)


def asked_page(request: HttpRequest) -> int | None:
    return whole_number(request.GET.get("page"))
