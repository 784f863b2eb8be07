"""Has an uploaded picture drawn again, so that nothing of the file but its pixels is kept."""

import hashlib
import struct
import subprocess
import sys
import threading
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image

from tournament.core.errors import Problem
from tournament.event import redrawing
from tournament.models.picture import MAX_STORED_BYTES
from tournament.rosters._capped import run_capped

MAX_MEGABYTES = 30
MAX_UPLOAD_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_SIDE = 800  # as stored
MAX_DECODER_BYTES = 640 * 1024 * 1024
MAX_DECODER_SECONDS = 20
LIMITS = {"megabytes": MAX_MEGABYTES, "megapixels": redrawing.MAX_MEGAPIXELS, "side": redrawing.MAX_UPLOADED_SIDE}
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error)
_TOO_LARGE = (Image.DecompressionBombError, Image.DecompressionBombWarning)

_decoding = threading.Lock()  # one at a time, or their caps would add up


def redrawn(data: bytes, side: int = MAX_SIDE) -> bytes:
    """Returns it upright and at most `side` pixels each way. Of an animation, it takes the first frame."""
    if len(data) > MAX_UPLOAD_BYTES:
        raise _too_large()
    command = [sys.executable, "-P", redrawing.__file__, *map(str, (side, MAX_STORED_BYTES, MAX_DECODER_BYTES))]
    try:
        with _decoding:
            return run_capped(command, data, MAX_DECODER_BYTES, MAX_DECODER_SECONDS)
    except subprocess.SubprocessError as error:
        if getattr(error, "returncode", None) != redrawing.NOT_A_PICTURE:
            raise _too_large() from error
        message = _("That file is not a PNG, JPEG, WebP or GIF picture, or it is damaged. Save it as PNG or JPEG.")
        raise Problem("not_a_picture", message) from error


def is_as_stored(data: bytes) -> bool:
    """Returns whether it is within what `redrawn` gives. One that is larger is not decoded."""
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
            if max(image.size) > MAX_SIDE:
                return False
            image.load()
            return not image.getexif()
    except (*_BROKEN, *_TOO_LARGE):
        return False


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32] if data else ""


def _too_large() -> Problem:
    message = _(
        "That picture is too large: the limits are %(megabytes)s MB, %(megapixels)s megapixels and %(side)s pixels a "
        "side. Save a smaller copy, as JPEG or PNG."
    )
    return Problem("too_large", message % LIMITS)
