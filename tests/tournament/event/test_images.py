import random
from io import BytesIO

import pytest
from PIL import Image

from tests.pictures import picture_file
from tournament.core.errors import Problem
from tournament.event.images import MAX_MEGABYTES, is_as_stored, redrawn
from tournament.models.picture import MAX_STORED_BYTES

ORIENTATION, ARTIST = 0x0112, 0x013B


def test_a_photograph_is_turned_upright_made_smaller_and_stripped():
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, ARTIST: "Amparo"})
    data = redrawn(picture_file(size=(1600, 400), file_format="JPEG", exif=exif, comment="Amparo"))
    image = Image.open(BytesIO(data))
    assert (image.size, dict(image.getexif())) == ((200, 800), {})
    assert b"Amparo" not in data


@pytest.mark.parametrize(
    ("file_format", "mode", "colour", "pixel"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), (0, 0, 0, 0)),
        ("PNG", "I;16", 0x8000, (128, 128, 128, 255)),
        ("JPEG", "CMYK", (0, 0, 0, 0), (255, 255, 255, 255)),
        ("GIF", "P", "red", (255, 0, 0, 255)),
        ("WEBP", "RGB", "black", (0, 0, 0, 255)),
    ],
)
def test_colours_and_transparency_are_kept(file_format, mode, colour, pixel):
    data = redrawn(picture_file(colour, file_format=file_format, mode=mode))
    assert Image.open(BytesIO(data)).convert("RGBA").getpixel((1, 1)) == pixel


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_picture_that_packs_badly_still_fits(mode):
    file = BytesIO()
    Image.frombytes(mode, (400, 400), random.Random(1).randbytes(160_000 * len(mode))).save(file, "PNG")
    data = redrawn(file.getvalue())
    assert len(data) <= MAX_STORED_BYTES < file.tell()
    assert is_as_stored(data)


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not_a_picture"),
        (lambda: picture_file(file_format="TIFF"), "not_a_picture"),
        (lambda: picture_file()[:60], "not_a_picture"),
        (lambda: picture_file(0, (6000, 5000), mode="1"), "too_large"),
        (lambda: picture_file() + bytes(MAX_MEGABYTES * 1024 * 1024), "too_large"),
    ],
)
def test_anything_else_is_refused(make, code):
    with pytest.raises(Problem) as refusal:
        redrawn(make())
    assert refusal.value.code == code
