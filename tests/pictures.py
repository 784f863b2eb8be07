"""Makes pictures to upload."""

from base64 import b64encode
from io import BytesIO

from PIL import Image


def picture_file(colour="red", size=(40, 20), file_format="PNG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, file_format, **options)
    return file.getvalue()


def picture_body(kind, name="", colour="red"):
    return {"kind": kind, "name": name, "data": b64encode(picture_file(colour)).decode()}
