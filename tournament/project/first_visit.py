"""Sends the fonts inside the first page that a browser opens.

They then travel while it waits for the style sheets. Asked for with those, they would delay a slow line by 150 ms.
"""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static

FOLDER = "tanteo/vendor/fonts-3/"


@cache
def _rules() -> bytes:
    rules = (Path(__file__).parents[1] / "static" / FOLDER / "fonts.css").read_text(encoding="ascii")
    return re.sub(r'url\("(?!data:)', f'url("{static(FOLDER)}', rules).encode()


@cache
def fonts_hash() -> str:
    """Returns what lets these rules, and no others, stand in a page under its Content-Security-Policy."""
    return f"'sha256-{b64encode(sha256(_rules()).digest()).decode()}'"


def add_fonts_on_arrival(request: HttpRequest, response: HttpResponse) -> None:
    """Puts the fonts in place of their link. A page that is reached from another of the site keeps the link."""
    asked = request.META.get
    if "text/html" not in asked("HTTP_ACCEPT", "") or f"//{asked('HTTP_HOST')}/" in asked("HTTP_REFERER", ""):
        return
    link = f'<link rel="stylesheet" href="{static(FOLDER)}fonts.css">'.encode()
    if not response.streaming and link in response.content:
        response.content = response.content.replace(link, b"<style>%s</style>" % _rules(), 1)
        response["Content-Length"] = len(response.content)
