import re

import pytest
import zxingcpp
from PIL import Image

from tournament.server.terminal_code import terminal_code

ADDRESS = "http://192.0.2.7:8000/"
GREYS = {"16": 0, "231": 255}


def as_shown(text, paper):
    """Draws the text as a terminal with that background would, in the opposite ink.

    A character is twice as high as wide.
    """
    lines = text.splitlines()
    picture = Image.new("L", (100, 100), paper)
    for row, line in enumerate(lines):
        column, colours = 0, {}
        for codes, characters in re.findall(r"\x1b\[([\d;]+)m([^\x1b]*)", line):
            colours |= {layer: GREYS[colour] for layer, colour in re.findall(r"(38|48);5;(\d+)", codes)}
            for character in characters:
                for half, inked in enumerate(("▀█", "▄█")):
                    grey = colours.get("38", 255 - paper) if character in inked else colours.get("48", paper)
                    picture.putpixel((column, 2 * row + half), grey)
                column += 1
    return picture.resize((600, 600), Image.Resampling.NEAREST)


@pytest.mark.parametrize("paper", [0, 255])
@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "cp1252", "ascii"])
def test_it_scans_on_any_background_in_any_encoding(paper, encoding):
    text = terminal_code(ADDRESS, encoding).encode(encoding).decode(encoding)
    assert zxingcpp.read_barcode(as_shown(text, paper), try_invert=False).text == ADDRESS
