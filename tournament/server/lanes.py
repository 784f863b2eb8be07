"""Sorts requests into lanes. Each has threads of its own, so that none can use up another's."""

import re
from enum import Enum
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.http import parse_cookie


class Lane(Enum):
    JUDGES = "judges"
    DESK = "desk"
    PUBLIC = "public"
    SERIES = "series"  # the first count of a large one takes seconds
    DOWNLOADS = "downloads"
    FILES = "files"  # and the tablet's shell: a hall asks for a thousand at once, and none is urgent


# Each thread keeps one connection to the database: docs/deployment.md gives their sum.
THREADS = {Lane.JUDGES: 3, Lane.DESK: 3, Lane.PUBLIC: 2, Lane.SERIES: 1, Lane.DOWNLOADS: 1, Lane.FILES: 1}

_OF_JUDGES = ("/sheet/", "/judge/", "/j/", "/tablet/at-hand/", "/healthz")
_MATCH_IN_API = "/api/v1/matches/"
_FILE = re.compile(r"/static/.*|/tablet/(files/.*|[^/]*)|/sheet/[^/]+/")
_DOWNLOAD = re.compile(r"/[st]/[^/]+/(share/)?[-\w]+\.\w+|/sitemap\.xml")


def lane_of(environ: WSGIEnvironment) -> Lane:
    """Returns its lane, by its address and by whether it claims to be anybody's. Only the database knows whose."""
    path, is_read = environ["PATH_INFO"], environ["REQUEST_METHOD"] in ("GET", "HEAD")
    if is_read and _FILE.fullmatch(path):
        return Lane.FILES
    if path.startswith(_OF_JUDGES) or (not is_read and path.startswith(_MATCH_IN_API)):
        return Lane.JUDGES
    if _DOWNLOAD.fullmatch(path):
        return Lane.DOWNLOADS
    is_open_read = is_read and _is_anonymous(environ)
    if path.startswith("/s/") or (is_open_read and path.startswith("/api/v1/series/")):
        return Lane.SERIES
    return Lane.PUBLIC if is_open_read or path.startswith("/t/") else Lane.DESK


def _is_anonymous(environ: WSGIEnvironment) -> bool:
    if environ["PATH_INFO"].startswith("/api/"):
        return "HTTP_AUTHORIZATION" not in environ
    return settings.SESSION_COOKIE_NAME not in parse_cookie(environ.get("HTTP_COOKIE", ""))
