"""Turns a page's links to the site into links to a copy's files."""

from collections.abc import Callable
from functools import lru_cache
from posixpath import dirname, relpath

# From an address on the site to a file's name, with any fragment. None if the copy does not hold it.
Finder = Callable[[str], str | None]


def with_relative_links(html: str, address: str, name: str, find: Finder) -> str:
    """Returns a page with its links rewritten.

    A button that leads out of the copy goes, and any other such link is left as its text.
    """
    from selectolax.lexbor import LexborHTMLParser  # noqa: PLC0415 - it would slow every start

    path, folder = address.partition("?")[0], dirname(name)
    page, buttons = LexborHTMLParser(html), []
    for attribute in ("href", "src"):
        for element in page.css(f'[{attribute}^="/"]:not([{attribute}^="//"]), [{attribute}^="?"]'):
            target = element.attrs[attribute] or ""
            if found := find(path + target if target.startswith("?") else target):
                element.attrs[attribute] = _way(folder, found)
            elif "button" in (element.attrs.get("class") or "").split():
                buttons.append(element)
            else:
                del element.attrs[attribute]
    for button in buttons:
        button.decompose()
    return page.html or ""


def _way(folder: str, name: str) -> str:
    target, _slash, file = name.rpartition("/")
    return _way_between(folder, target) + file


@lru_cache(maxsize=1024)
def _way_between(folder: str, target: str) -> str:
    way = relpath(f"/{target}", f"/{folder}")
    return "" if way == "." else f"{way}/"
