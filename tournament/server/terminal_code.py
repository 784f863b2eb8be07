"""Draws a QR code for a terminal. It sets its own colours, since a scanner needs dark on light whatever the theme."""

from itertools import groupby

import segno

BORDER = 2
_BLACK_ON_WHITE, _BLACK, _WHITE, _RESET = "\x1b[38;5;16;48;5;231m", "\x1b[48;5;16m", "\x1b[48;5;231m", "\x1b[0m"
_HALVES = " ▄▀█"


def terminal_code(text: str, encoding: str) -> str:
    """Returns the code with two rows a line where the encoding has half blocks, and otherwise as coloured spaces."""
    rows = [list(row) for row in segno.make_qr(text).matrix_iter(border=BORDER)]
    try:
        _HALVES.encode(encoding)
    except UnicodeEncodeError:
        lines = [
            "".join((_BLACK if dark else _WHITE) + "  " * len([*run]) for dark, run in groupby(row)) for row in rows
        ]
    else:
        pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False)
        lines = [_BLACK_ON_WHITE + "".join(map(_half_blocks, upper, lower)) for upper, lower in pairs]
    return "".join(f"{line}{_RESET}\n" for line in lines)


def _half_blocks(upper: int, lower: int) -> str:
    return _HALVES[2 * upper + lower]
