"""Says how large a request's body may be."""

import math
import re
from collections.abc import Mapping
from typing import Any

from django.conf import settings

from scoring.transfer.exports.layout import MAX_EXPORT_BYTES
from tournament.backups.uploads import may_be_any_size
from tournament.event.images import MAX_UPLOAD_BYTES

FORM_OVERHEAD = 64 * 1024
LARGE_UPLOADS = {"/import/|/backup/": MAX_EXPORT_BYTES, "/o/[^/]+/settings/pictures/add/[^/]+/": MAX_UPLOAD_BYTES}


def largest_body(environ: Mapping[str, Any]) -> float:
    if may_be_any_size(environ):
        return math.inf
    uploads = (most + FORM_OVERHEAD for path, most in LARGE_UPLOADS.items() if re.fullmatch(path, environ["PATH_INFO"]))
    return next(uploads, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
