"""Makes and reads published copies, as dictionaries of files by name."""

import html
import posixpath
import re

from tournament.pages.publishing.selectors.publication import publication_of
from tournament.pages.publishing.services.pages import draw_copy


def published_copy(event, language="en", address="", on_progress=lambda share: None, keep=()):
    files = {}
    draw_copy(publication_of(event, language, address, keep), files.__setitem__, on_progress)
    return files


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def pages_of(files):
    return {name: content.decode() for name, content in files.items() if name.endswith(".html")}


def words_of(content):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", content.decode())).split())


def links_of(name, page):
    """Returns the files that a page links to or loads, as paths from the top of the copy."""
    tags = "".join(re.findall(r"<[^>]*>", page))
    links = (html.unescape(link).partition("#")[0] for link in re.findall(r'(?:href|src)="([^"]*)"', tags))
    inner = (link for link in links if link and not re.match(r"https://|data:", link))
    return {posixpath.normpath(posixpath.join(posixpath.dirname(name), link)) for link in inner}
