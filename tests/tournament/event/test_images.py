import random
import struct
from io import BytesIO
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.factories import TournamentFactory
from tests.pictures import picture_file
from tournament.core.errors import Problem
from tournament.event import images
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


def ink_profile():
    """Returns a printer's profile whose cyan ink is sRGB's (0, 159, 227), and whose other inks are black."""
    corners = {(0, 0, 0, 0): (255, 128, 128), (1, 0, 0, 0): (156, 128 - 17, 128 - 44)}  # in Lab
    grid = b"".join(bytes(corners.get(inks, (0, 128, 128))) for inks in product((0, 1), repeat=4))
    matrix, straight = struct.pack(">9i", *(65536 * (place % 4 == 0) for place in range(9))), bytes(range(256))
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + matrix + straight * 4 + grid + straight * 3
    head = struct.pack(
        ">I4xI12s12x4s28x3i48x", 144 + len(table), 0x2100000, b"prtrCMYKLab ", b"acsp", 63190, 65536, 54061
    )
    return head + struct.pack(">I4s2I", 1, b"A2B0", 144, len(table)) + table


@pytest.mark.parametrize(
    ("profile", "colour"), [(ink_profile(), (0, 159, 227)), (b"damaged", (0, 255, 255))], ids=["its own", "damaged"]
)
def test_a_printers_logo_is_converted_by_its_profile(profile, colour):
    data = redrawn(picture_file((255, 0, 0, 0), file_format="JPEG", mode="CMYK", icc_profile=profile))
    assert Image.open(BytesIO(data)).getpixel((1, 1))[:3] == pytest.approx(colour, abs=15)


def test_a_phones_48_megapixels_are_taken_by_the_page(desk):
    tournament = TournamentFactory(drawn=False)
    photo = picture_file("grey", (8064, 6048), "JPEG", "L") + bytes(20 * 2**20)
    desk.post(f"/o/{tournament.slug}/settings/pictures/add/logo/", {"file": SimpleUploadedFile("a.jpg", photo)})
    assert Image.open(BytesIO(tournament.pictures.get().data)).size == (800, 600)


@pytest.mark.parametrize(("limit", "value"), [("megabytes", 100), ("seconds", 0.001)])
def test_a_decoder_that_passes_its_limits_is_stopped(monkeypatch, limit, value):
    monkeypatch.setattr(images, "DECODER_LIMITS", images.DECODER_LIMITS._replace(**{limit: value}))
    with pytest.raises(Problem) as refusal:
        redrawn(picture_file(0, (6000, 6000), mode="1"))
    assert refusal.value.code == "too_large"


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
        (lambda: picture_file(0, (8000, 7000), mode="1"), "too_large"),
        (lambda: picture_file(0, (1, 25_000_000), mode="1"), "too_large"),
        (lambda: picture_file() + bytes(MAX_MEGABYTES * 1024 * 1024), "too_large"),
    ],
)
def test_anything_else_is_refused(make, code):
    with pytest.raises(Problem) as refusal:
        redrawn(make())
    assert refusal.value.code == code
