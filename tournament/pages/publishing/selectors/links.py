"""Turns a page's links to the site into links to a copy's files.

The pages are Tanteo's own, where every attribute has double quotes and a quote in any text is escaped.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from html import unescape
from posixpath import dirname, relpath

# From an address on the site to a file's name, with any fragment. None if the copy does not hold it.
Finder = Callable[[str], str | None]

_LINK = re.compile(r'(href|src)="([/?](?!/)[^"]*)"')
_LEFT_OUT = "data-left-out"
_BUTTON_LEFT_OUT = re.compile(rf'<a class="button[^"]*" {_LEFT_OUT}[^>]*>.*?</a>', re.DOTALL)


def with_relative_links(html: str, address: str, name: str, find: Finder) -> str:
    """A button that leads out of the copy goes, and any other such link is left as its text."""
    path, folder = address.partition("?")[0], dirname(name)

    def relative(link: re.Match[str]) -> str:
        target = unescape(link[2])
        found = find(path + target if target.startswith("?") else target)
        return f'{link[1]}="{_way(folder, found)}"' if found else _LEFT_OUT

    return _BUTTON_LEFT_OUT.sub("", _LINK.sub(relative, html))


def _way(folder: str, name: str) -> str:
    target, _slash, file = name.rpartition("/")
    return _way_between(folder, target) + file


@lru_cache(maxsize=1024)
def _way_between(folder: str, target: str) -> str:
    way = relpath(f"/{target}", f"/{folder}")
    return "" if way == "." else f"{way}/"
