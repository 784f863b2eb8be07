"""Redraws an uploaded picture, so that nothing of the file but its pixels is kept."""

import hashlib
import threading

from django.utils.translation import gettext as _

from tournament.core.errors import Problem
from tournament.models.picture import MAX_STORED_BYTES
from tournament.processes import Limits, ProcessFailed, run_in_process

MAX_MEGABYTES = 30
MAX_UPLOAD_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_MEGAPIXELS = 52
MAX_UPLOADED_SIDE = 16_384  # a phone's panorama. Each row costs memory, however short it is
MAX_SIDE = 800  # as stored
DECODER_LIMITS = Limits(seconds=20, megabytes=640, is_quiet=True)
LIMITS = {"megabytes": MAX_MEGABYTES, "megapixels": MAX_MEGAPIXELS, "side": MAX_UPLOADED_SIDE}

_decoding = threading.Lock()  # one at a time, or their caps would add up


def redrawn(data: bytes, side: int = MAX_SIDE) -> bytes:
    """Returns a picture upright and at most `side` pixels each way. Of an animation, it takes the first frame."""
    if len(data) > MAX_UPLOAD_BYTES:
        raise _too_large()
    sizes = side, MAX_STORED_BYTES, MAX_UPLOADED_SIDE, MAX_MEGAPIXELS * 1_000_000
    try:
        with _decoding:
            picture: bytes | None = run_in_process(
                "tournament.event.redrawing.redraw", data, *sizes, limits=DECODER_LIMITS
            )
    except ProcessFailed as error:
        raise _too_large() from error
    if picture is None:
        message = _("That file is not a PNG, JPEG, WebP or GIF picture, or it is damaged. Save it as PNG or JPEG.")
        raise Problem("not_a_picture", message)
    return picture


def is_as_stored(data: bytes) -> bool:
    """Returns whether `redrawn` could have given this picture. It decodes it, so the server must not call it."""
    from tournament.event.redrawing import is_as_redrawn  # noqa: PLC0415 - the server does without Pillow's decoders

    return is_as_redrawn(data, MAX_SIDE)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32] if data else ""


def _too_large() -> Problem:
    message = _(
        "That picture is too large: the limits are %(megabytes)s MB, %(megapixels)s megapixels and %(side)s pixels a "
        "side. Save a smaller copy, as JPEG or PNG."
    )
    return Problem("too_large", message % LIMITS)
