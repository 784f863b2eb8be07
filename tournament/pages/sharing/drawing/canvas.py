"""Draws an SVG on the felt, with text that is made to fit. The fonts come from packages, never the system."""

import base64
import io
import re
import unicodedata
from functools import cache, lru_cache
from html import escape
from importlib.resources import files
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

WIDTH, HEIGHT = 1200, 630
FELT, CREAM, CARD, INK, MUTED, LINE, GOLD = "#12402c", "#fbf5e6", "#fffcf4", "#26211a", "#625846", "#d6c9a8", "#f0c75e"
RED = "#a3281f"
LEADING = 1.12
MEASURED_AT = 100
THUMBNAIL = 96
_OUTLINE = (
    '<filter id="outline"><feMorphology in="SourceAlpha" operator="dilate" radius="1" result="edge"/>'
    '<feComposite in="SourceGraphic" in2="edge"/></filter>'
)
_IN_NO_FONT = "\U0010fffd"


class Font(NamedTuple):
    family: str
    weight: int
    package: str
    file: str

    @property
    def path(self) -> str:
        return str(files(self.package) / "files" / self.file)


PLAIN = Font("Source Sans Pro", 400, "font_source_sans_pro", "SourceSansPro-Regular.ttf")
BOLD = Font("Source Sans Pro", 700, "font_source_sans_pro", "SourceSansPro-Bold.ttf")
SERIF = Font("Source Serif Pro", 700, "font_source_serif_pro", "SourceSerifPro-Bold.ttf")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Canvas:
    def __init__(self) -> None:
        self.shapes: list[str] = []
        self.rectangle(Box(0, 0, WIDTH, HEIGHT), FELT, 0)

    def rectangle(self, box: Box, colour: str, radius: float = 12) -> None:
        place = 'x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"'.format(*box)
        self.shapes.append(f'<rect {place} rx="{radius}" fill="{colour}"/>')

    def line(self, *points: tuple[float, float], colour: str = LINE) -> None:
        through = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        self.shapes.append(f'<polyline points="{through}" fill="none" stroke="{colour}" stroke-width="2"/>')

    def image(self, address: str, box: Box) -> None:
        """Draws a logo on white, with an outline, or a white one would not show."""
        self.rectangle(box, "#fff")
        place = f'x="{box.x + 6}" y="{box.y + 6}" width="{box.width - 12}" height="{box.height - 12}"'
        self.shapes.append(f'{_OUTLINE}<image {place} filter="url(#outline)" href="{escape(address)}"/>')

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        font: Font = PLAIN,
        colour: str = INK,
        anchor: Literal["start", "middle", "end"] = "start",
    ) -> None:
        """Writes a text, wrapped and as much smaller than `size` as it has to be. Nothing is ever cut."""
        size, lines = fitted(_drawable_part(text), box.width, box.height, size, font)
        x = box.x + {"start": 0, "middle": box.width / 2, "end": box.width}[anchor]
        first = box.y + (box.height - len(lines) * size * LEADING) / 2 + size * 0.9
        style = f'font-family="{font.family}" font-weight="{font.weight}" font-size="{size:.1f}" fill="{colour}"'
        # The serif pulls Valencian's “l·l” so tight that it reads as an H.
        spaced_out = f'l<tspan dx="{size / 10:.1f} {size / 10:.1f}">·l</tspan>'
        for place, line in enumerate(lines):
            y = first + place * size * LEADING
            shown = escape(line).replace("l·l", spaced_out) if font is SERIF else escape(line)
            self.shapes.append(f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{shown}</text>')

    @property
    def svg(self) -> str:
        return f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">{"".join(self.shapes)}</svg>'


@lru_cache(maxsize=8)
def thumbnail(picture: bytes) -> str:
    """Returns a picture as a data address, small enough to go in every SVG."""
    from PIL import Image  # noqa: PLC0415 - it would slow every start

    with Image.open(io.BytesIO(picture)) as image:
        image.thumbnail((THUMBNAIL, THUMBNAIL))
        image.convert("RGBA").save(small := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(small.getvalue()).decode()}"


def can_be_read(name: str) -> bool:
    """Returns whether the fonts have all of a name's letters. An emoji beside them is only left out."""
    letters = [letter for letter in unicodedata.normalize("NFC", name) if letter.isalnum()]
    return all(map(_has_glyph, letters)) and bool(letters or _drawable_part(name) == name)


def _drawable_part(text: str) -> str:
    return " ".join("".join(each if _has_glyph(each) else " " for each in unicodedata.normalize("NFC", text)).split())


@lru_cache(maxsize=8192)
def _has_glyph(letter: str) -> bool:
    """Tells a letter from the box that a font draws for what it lacks. XML forbids control characters."""
    font = _loaded(PLAIN)
    return letter.isprintable() and bytes(font.getmask(letter)) != bytes(font.getmask(_IN_NO_FONT))


def fitted(text: str, width: float, height: float, size: float, font: Font) -> tuple[float, list[str]]:
    """Returns the size and the lines at which a text fits.

    It shrinks a little before it takes more lines than it has players.
    """
    smallest_unbroken, players = size * 0.7, text.count(" / ") + 1
    while True:
        lines = _wrapped(text, width / size, font)
        fits = len(lines) * size * LEADING <= height and all(width_of(line, font) * size <= width for line in lines)
        if fits and (len(lines) <= players or size < smallest_unbroken):
            return size, lines
        size *= 0.93


@lru_cache(maxsize=8192)
def width_of(text: str, font: Font) -> float:
    """Returns a text's width at a font size of 1."""
    return sum(_advance(letter, font) for letter in text)


def _wrapped(text: str, room: float, font: Font) -> list[str]:
    """Breaks a text into lines. A pair's name breaks between its players, if it has to break."""
    if width_of(text, font) <= room:
        return [text]
    lines: list[str] = []
    for part in re.split(r"(?<= /) ", text):
        lines.append("")
        for word in re.split(r" (?!/)", part):
            if lines[-1] and width_of(f"{lines[-1]} {word}", font) > room:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
    return lines


@lru_cache(maxsize=8192)
def _advance(letter: str, font: Font) -> float:
    return float(_loaded(font).getlength(letter)) / MEASURED_AT


@cache
def _loaded(font: Font) -> "FreeTypeFont":
    from PIL import ImageFont  # noqa: PLC0415 - it would slow every start

    return ImageFont.truetype(font.path, MEASURED_AT, layout_engine=ImageFont.Layout.BASIC)
