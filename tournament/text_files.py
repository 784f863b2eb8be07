"""Turns the bytes of a text file into text, for every reader of users' files."""

ENCODINGS = ["utf_8", "cp1252", "utf_16"]  # offered every encoding, the library misreads short lists


def decode_text(data: bytes) -> str | None:
    """Returns a file's text, or None if it is not text in any of these encodings."""
    from charset_normalizer import from_bytes  # noqa: PLC0415 - it would slow every start

    best = from_bytes(data, cp_isolation=ENCODINGS).best()
    return None if best is None else str(best)
