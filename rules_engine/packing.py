"""Packs an acta as a code that fits in an address, and so in a QR code."""

import base64
import zlib

MAX_ACTA_BYTES = 1024 * 1024


class BadCode(ValueError):
    """Reports a code that gives no acta."""


class DamagedCode(BadCode):
    def __init__(self) -> None:
        super().__init__("the acta's code is damaged or cut short")


class OversizedCode(BadCode):
    def __init__(self) -> None:
        super().__init__(f"the acta's code holds more than {MAX_ACTA_BYTES} bytes")


def pack_acta(text: str) -> str:
    """Deflates the text and returns it as URL-safe base64 without padding. zlib's wrapper is kept, since its checksum
    shows a misreading.
    """
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack_acta(code: str) -> str:
    """Returns the text that `pack_acta` was given. Raises `DamagedCode` or `OversizedCode`."""
    inflater = zlib.decompressobj()
    try:
        packed = base64.b64decode(code + "=" * (-len(code) % 4), altchars="-_", validate=True)
        data = inflater.decompress(packed, MAX_ACTA_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise DamagedCode from error
    if len(data) > MAX_ACTA_BYTES:
        raise OversizedCode
    if not inflater.eof or inflater.unused_data:
        raise DamagedCode
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise DamagedCode from error
