"""Names a copy's files. The names are valid on Windows and on a FAT stick, and the same each time."""

import re
from hashlib import blake2s
from urllib.parse import parse_qsl, urlencode

from django.utils.text import slugify

INDEX = "index.html"
MAX_PIECE = 32
MAX_CHOICES = 64

_PLAIN = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_PIECE - 1}}}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
_BESIDE_THEIR_PAGE = ("txt", "ics")  # a folder for each would double the room that they take on a stick
_OF_NO_EFFECT = ("lang", "v", "pair")  # on what a copy shows


def tidy_address(address: str) -> str:
    """Returns one spelling for all the addresses of a page."""
    path, _mark, query = address.partition("?")
    kept = sorted(each for each in parse_qsl(query) if each[0] not in _OF_NO_EFFECT and each != ("page", "1"))
    return f"{path}?{urlencode(kept)}" if kept else path


def file_name(address: str) -> str:
    """Returns the file's name for a tidy address: "stages/1/?page=3&round=2" gives "stages/1_page-3_round-2.html"."""
    path, _mark, query = address.partition("?")
    stem, _dot, extension = path.rpartition(".") if "." in path.rpartition("/")[2] else (path, "", "html")
    pieces = [_piece(each) for each in stem.split("/") if each] or ["index"]
    if extension in _BESIDE_THEIR_PAGE:
        pieces[-2:] = ["_".join(pieces[-2:])]
    choices = "".join(f"_{_piece(name)}-{_piece(value)}" for name, value in parse_qsl(query))
    if len(choices) > MAX_CHOICES:
        choices = f"_{_digest(query)}"
    return f"{'/'.join(pieces)}{choices}.{extension}"


def _piece(text: str) -> str:
    """Makes a piece of an address safe as a name.

    A digest keeps apart what the tidying would join, such as "Copa" and "copa".
    """
    if _PLAIN.fullmatch(text) and not _DEVICE.fullmatch(text):
        return text
    return f"{slugify(text)[: MAX_PIECE - 9]}-{_digest(text)}".lstrip("-")


def _digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=4).hexdigest()
