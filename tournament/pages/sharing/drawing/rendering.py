"""From an SVG to a PNG, in a process of its own: resvg holds Python's lock all the while, which would stop judges."""

import os
import subprocess
import sys

from tournament.pages.sharing.drawing.canvas import BOLD, PLAIN, SERIF

MAX_SECONDS = 30
_PROGRAM = """
import sys, resvg_py
svg = sys.stdin.buffer.read().decode()
sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, font_files=sys.argv[1:]))
"""


def as_png(svg: str) -> bytes:
    command = [sys.executable, "-S", "-P", "-c", _PROGRAM, *(font.path for font in (PLAIN, BOLD, SERIF))]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    done = subprocess.run(
        command, input=svg.encode(), stdout=subprocess.PIPE, env=environment, timeout=MAX_SECONDS, check=True
    )
    return done.stdout
