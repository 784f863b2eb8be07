"""Cuts the pages' fonts from the font packages, when the package is built. They are never committed."""

import io
from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

# Browsers keep these for ever: a change to what they hold needs a new number, here and in base.html and tanteo.css.
FOLDER = "tournament/static/tanteo/vendor/fonts-1"
FONTS = {
    "sans.woff2": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "sans-bold.woff2": ("font_source_sans_pro", "SourceSansPro-Bold.ttf"),
    "serif-bold.woff2": ("font_source_serif_pro", "SourceSerifPro-Bold.ttf"),
}
# Europe's Latin letters, punctuation, the euro and the minus. The device's own fonts draw the rest.
CHARACTERS = "20-7e,a0-17f,218-21b,2010-2027,202f,20ac,2212"
FEATURES = ["kern", "lnum", "pnum", "tnum"]
_NAMES = (1, 3, 4, 6)  # the records that name the font
_NOTICES = (0, 2, 13, 14)  # its copyright, its style and its licence


def provide(root: Path) -> None:
    folder = root / FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    for name, (package, source) in FONTS.items():
        if not (folder / name).exists():
            originals = files(package) / "files"
            (folder / f"{package}-LICENSE.txt").write_bytes((originals / "LICENSE.txt").read_bytes())
            (folder / name).write_bytes(_cut((originals / source).read_bytes()))


def _cut(original: bytes) -> bytes:
    font = TTFont(io.BytesIO(original), recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=FEATURES, name_IDs=[*_NAMES, *_NOTICES], hinting=False))
    cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    cutter.subset(font)
    for record in font["name"].names:
        if record.nameID in _NAMES:  # the licence keeps the name "Source" for unchanged fonts
            record.string = record.toUnicode().replace("Source", "Tanteo")
    font.flavor, written = "woff2", io.BytesIO()
    font.save(written)
    return written.getvalue()
