"""Calls resvg. A process imports it for each picture, so it imports nothing else."""

import resvg_py


def render(svg: str, fonts: list[str]) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, font_files=fonts))
