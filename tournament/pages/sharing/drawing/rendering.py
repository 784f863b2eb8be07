"""Renders an SVG as a PNG, in a process of its own, since resvg holds Python's lock all the while."""

from tournament.pages.sharing.drawing.canvas import BOLD, PLAIN, SERIF
from tournament.processes import Limits, run_in_process

LIMITS = Limits(seconds=30, megabytes=1024)


def as_png(svg: str) -> bytes:
    fonts = [font.path for font in (PLAIN, BOLD, SERIF)]
    png: bytes = run_in_process("tournament.pages.sharing.drawing.resvg.render", svg, fonts, limits=LIMITS)
    return png
