"""A program that reads a picture on standard input, and prints it upright, small and with nothing but its pixels.

It runs in a process of its own: a small file can ask its decoder for gigabytes, which must not be the server's.
"""

import sys
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps

if sys.platform == "linux":
    import resource

MAX_MEGAPIXELS = 52
MAX_UPLOADED_SIDE = 16_384  # a phone's panorama. Each row costs memory, however short it is
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
TOO_LARGE, NOT_A_PICTURE = 3, 4  # as exit codes


def main() -> int:
    side, most_stored, most_memory = map(int, sys.argv[1:])
    if sys.platform == "linux":  # there the system refuses the memory, before any of it is taken
        resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    try:
        with Image.open(BytesIO(sys.stdin.buffer.read()), formats=FORMATS) as image:
            if max(image.size) > MAX_UPLOADED_SIDE or image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                return TOO_LARGE
            pixels = _in_screen_colours(ImageOps.exif_transpose(_shrunk(image, side)))
    except (Image.DecompressionBombError, MemoryError):
        return TOO_LARGE
    except Exception:  # each decoder has errors of its own
        return NOT_A_PICTURE
    pixels.info.clear()
    sys.stdout.buffer.write(_encoded(pixels, most_stored))
    return 0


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


if __name__ == "__main__":
    sys.exit(main())
