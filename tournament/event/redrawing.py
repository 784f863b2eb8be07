"""Decodes pictures. Only a process of its own imports it: a small file can ask its decoder for gigabytes."""

from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def redraw(data: bytes, side: int, max_bytes: int, max_side: int, max_pixels: int) -> bytes | None:
    """Returns a picture upright, small and with nothing but its pixels, or None if it is not a picture.

    Raises `MemoryError` if it is too large.
    """
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            if max(image.size) > max_side or image.width * image.height > max_pixels:
                raise MemoryError
            pixels = _in_screen_colours(ImageOps.exif_transpose(_shrunk(image, side)))
    except (Image.DecompressionBombError, MemoryError) as error:
        raise MemoryError from error
    except Exception:  # each decoder has errors of its own
        return None
    pixels.info.clear()
    return _encoded(pixels, max_bytes)


def is_as_redrawn(data: bytes, side: int) -> bool:
    """Returns whether `redraw` could have given this picture. One that is larger is not decoded."""
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
            if max(image.size) > side:
                return False
            image.load()
            return not image.getexif()
    except Exception:  # each decoder has errors of its own
        return False


def _shrunk(image: Image.Image, side: int) -> Image.Image:
    """Makes as few copies as it can at the full size."""
    image.draft(None, (2 * side, 2 * side))
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        image = image.point(lambda level: level / 256).convert("L")
    if image.mode in ("1", "P") or (image.has_transparency_data and image.mode != "RGBA"):
        image = image.convert("RGBA")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return image


def _in_screen_colours(image: Image.Image) -> Image.Image:
    """Converts by the file's colour profile, without which a printer's inks come out garish."""
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # as a browser does, it passes over a profile that is damaged
            mode, screen = "RGBA" if image.mode == "RGBA" else "RGB", ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), screen, outputMode=mode) or image
    return image.convert("RGBA")


def _encoded(pixels: Image.Image, most_bytes: int) -> bytes:
    """A drawing stays exact. A photograph becomes a JPEG or, if it has transparency, loses colours."""
    data = _saved(pixels, "PNG")
    if len(data) > most_bytes // 3:
        is_opaque = pixels.getchannel("A").getextrema()[0] == 255
        data = _saved(pixels.convert("RGB"), "JPEG") if is_opaque else _saved(pixels.quantize(), "PNG")
    return data if len(data) <= most_bytes else _encoded(pixels.reduce(2), most_bytes)


def _saved(pixels: Image.Image, file_format: str) -> bytes:
    file = BytesIO()
    pixels.save(file, file_format, quality=88)
    return file.getvalue()
