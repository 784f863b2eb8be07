"""Decodes an uploaded picture and draws it again, so that nothing of the file but its pixels is kept."""

import hashlib
import struct
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from tournament.core.errors import Problem
from tournament.models.picture import MAX_STORED_BYTES

MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 25
MAX_SIDE = 800  # as stored
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
LIMITS = {"megabytes": MAX_MEGABYTES, "megapixels": MAX_MEGAPIXELS}
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error)
_TOO_LARGE = (Image.DecompressionBombError, Image.DecompressionBombWarning)


def redrawn(data: bytes, side: int = MAX_SIDE) -> bytes:
    """Upright and at most `side` pixels each way. Of an animation, its first frame."""
    if len(data) > MAX_MEGABYTES * 1024 * 1024:
        raise _too_large()
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise _too_large()
            image.draft(None, (2 * side, 2 * side))
            pixels = _in_colour(ImageOps.exif_transpose(image) or image)
    except _TOO_LARGE as error:
        raise _too_large() from error
    except _BROKEN as error:
        message = _("That file is not a PNG, JPEG, WebP or GIF picture, or it is damaged. Save it as PNG or JPEG.")
        raise Problem("not_a_picture", message) from error
    pixels.thumbnail((side, side), Image.Resampling.LANCZOS)
    pixels.info.clear()
    return _encoded(pixels)


def is_as_stored(data: bytes) -> bool:
    """Whether it is within what `redrawn` gives."""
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


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        image = image.point(lambda level: level / 256)
    return image.convert("RGBA")


def _encoded(pixels: Image.Image) -> bytes:
    """A drawing stays exact. A photograph becomes a JPEG or, if it has transparency, loses colours."""
    data = _saved(pixels, "PNG")
    if len(data) > MAX_STORED_BYTES // 3:
        is_opaque = pixels.getchannel("A").getextrema()[0] == 255
        data = _saved(pixels.convert("RGB"), "JPEG") if is_opaque else _saved(pixels.quantize(), "PNG")
    return data if len(data) <= MAX_STORED_BYTES else _encoded(pixels.reduce(2))


def _saved(pixels: Image.Image, file_format: str) -> bytes:
    file = BytesIO()
    pixels.save(file, file_format, quality=88)
    return file.getvalue()


def _too_large() -> Problem:
    message = _("That picture is too large: the limits are %(megabytes)s MB and %(megapixels)s megapixels.")
    return Problem("too_large", message % LIMITS)
