"""Whose a request is. Each kind has threads of its own, so that none can use up another's."""

import re
from enum import Enum
from wsgiref.types import WSGIEnvironment


class Lane(Enum):
    JUDGES = "judges"
    DESK = "desk"
    PUBLIC = "public"
    DOWNLOADS = "downloads"
    FILES = "files"  # and the tablet's shell: a hall asks for a thousand at once, and none is urgent


# Each thread keeps one connection to the database: docs/deployment.md gives their sum.
THREADS = {Lane.JUDGES: 3, Lane.DESK: 3, Lane.PUBLIC: 2, Lane.DOWNLOADS: 1, Lane.FILES: 1}

_OF_JUDGES = ("/sheet/", "/judge/", "/j/", "/tablet/at-hand/", "/healthz")
_MATCH_IN_API = "/api/v1/matches/"
_FILE = re.compile(r"/static/.*|/tablet/(files/.*|[^/]*)|/sheet/[^/]+/")
_DOWNLOAD = re.compile(r"/[st]/[^/]+/(share/)?[-\w]+\.\w+")


def lane_of(environ: WSGIEnvironment) -> Lane:
    """A request's lane, by its address alone: who is asking cannot be known without the database."""
    path, is_read = environ["PATH_INFO"], environ["REQUEST_METHOD"] in ("GET", "HEAD")
    if is_read and _FILE.fullmatch(path):
        return Lane.FILES
    if path.startswith(_OF_JUDGES) or (not is_read and path.startswith(_MATCH_IN_API)):
        return Lane.JUDGES
    if _DOWNLOAD.fullmatch(path):
        return Lane.DOWNLOADS
    is_open_call = is_read and path.startswith("/api/") and "HTTP_AUTHORIZATION" not in environ
    return Lane.PUBLIC if is_open_call or path.startswith(("/t/", "/s/")) else Lane.DESK
