"""Says whether pages are being drawn for a published copy. That is active as a language is, so any code can ask."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.http import HttpRequest

from tournament.core.addresses import shared_origin

EVERYTHING = 10**6  # as the size of a page

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class PublishedCopy:
    made: str  # when, in words
    unfinished: set[str]  # tournaments' slugs
    holds: Callable[[str], bool]  # whether it has a file for that address on the site
    link: Callable[[str], str]  # that file's address on the web, or nothing
    without_details: Callable[[str], str] | None = None  # takes out of a text the phones that are left out
    venues_left_out: frozenset[str] = frozenset()
    kept: dict[Hashable, Any] = field(default_factory=dict)


_active: ContextVar[PublishedCopy | None] = ContextVar("published_copy", default=None)


def published_copy() -> PublishedCopy | None:
    return _active.get()


@contextmanager
def drawing_for(copy: PublishedCopy) -> Iterator[None]:
    token = _active.set(copy)
    try:
        yield
    finally:
        _active.reset(token)


def needs_a_server(view: Value) -> Value:
    """Marks a public view that published copies leave out. They hold every other that is linked to."""
    view.needs_a_server = True  # type: ignore[attr-defined]
    return view


def context_processor(request: HttpRequest) -> dict[str, PublishedCopy | None]:
    return {"published": published_copy()}


def shown_venue(venue: str) -> str:
    """Returns nothing for a venue that a copy leaves out."""
    copy = published_copy()
    return "" if copy and venue in copy.venues_left_out else venue


def whole_in_a_copy(page_size: int) -> int:
    """Returns a page's size, which in a copy is the whole list: there only the browser can search it."""
    return EVERYTHING if published_copy() else page_size


def once_in_a_copy(key: Hashable, work_out: Callable[[], Value]) -> Value:
    """Computes a value once for a whole copy, which shows one snapshot. Outside a copy it computes it each time."""
    copy = published_copy()
    if copy is None:
        return work_out()
    if key not in copy.kept:
        copy.kept[key] = work_out()
    value: Value = copy.kept[key]
    return value


def latest_in_a_copy(kind: Hashable, key: Hashable, work_out: Callable[[], Value]) -> Value:
    """Keeps only the latest value of a kind, for what the next page needs too and is too much to keep whole."""
    latest: dict[Hashable, Value] = once_in_a_copy(kind, dict)
    if key not in latest:
        latest.clear()
        latest[key] = work_out()
    return latest[key]


def link_to_share(request: HttpRequest, path: str) -> str:
    """Returns a page's full address, or nothing in a copy that has not been told where it will be."""
    copy = published_copy()
    return copy.link(path) if copy else shared_origin(request) + path
