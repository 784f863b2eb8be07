"""Cuts the pages' fonts from the font packages, when the package is built. They are never committed."""

import io
from base64 import b64encode
from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

# Browsers keep these for ever: a change to what they hold needs a new number, here and wherever it is named.
FOLDER = "tournament/static/tanteo/vendor/fonts-3"
FONTS = {  # by file: the family, the weight, the package, the original, and whether its kerning is worth its bytes
    "sans.woff2": ("Tanteo Sans", 400, "font_source_sans_pro", "SourceSansPro-Regular.ttf", False),
    "sans-bold.woff2": ("Tanteo Sans", 700, "font_source_sans_pro", "SourceSansPro-Bold.ttf", False),
    "serif-bold.woff2": ("Tanteo Serif", 700, "font_source_serif_pro", "SourceSerifPro-Bold.ttf", True),
}
# What the site's three languages write with. These are inside the style sheet, so they are there at the first paint.
USUAL = {*range(0x20, 0x7F), *map(ord, "\xa0¡¿ªº«»·×ÀÁÇÈÉÍÏÑÒÓÚÜàáçèéíïñòóúü–—’“”…€−")}
# The rest of Europe's Latin letters are files, which a page fetches if it shows one. The device draws any other.
RARE = set(subset.parse_unicodes("a0-17f,218-21b,2010-2027,202f")) - USUAL
_BY_CONTEXT = 8  # OpenType's number for a rule that looks at a letter's neighbours
_NAMES = (1, 3, 4, 6)  # the records that name the font
_NOTICES = (0, 2, 13, 14)  # its copyright, its style and its licence


def provide(root: Path) -> None:
    folder = root / FOLDER
    if (folder / "fonts.css").exists():
        return
    folder.mkdir(parents=True, exist_ok=True)
    rules, rare = [], ",".join(f"U+{code:X}" for code in sorted(RARE))
    for name, (family, weight, package, source, is_kerned) in FONTS.items():
        originals = files(package) / "files"
        original, features = (originals / source).read_bytes(), ["tnum", *["kern"] * is_kerned]
        (folder / f"{package}-LICENSE.txt").write_bytes((originals / "LICENSE.txt").read_bytes())
        (folder / name).write_bytes(_cut(original, RARE, features))
        face = f'font-family: "{family}"; font-weight: {weight}'
        usual = b64encode(_cut(original, USUAL, features)).decode()
        rules.append(f'@font-face {{ {face}; src: url("{name}"); font-display: swap; unicode-range: {rare} }}\n')
        rules.append(f'@font-face {{ {face}; src: url("data:font/woff2;base64,{usual}"); }}\n')
    (folder / "fonts.css").write_text("".join(rules), encoding="ascii")


def _cut(original: bytes, characters: set[int], features: list[str]) -> bytes:
    font = TTFont(io.BytesIO(original), recalcTimestamp=False)
    for feature in font["GPOS"].table.FeatureList.FeatureRecord:
        # The serif's one rule by context pulls Valencian's “l·l” so tight that it reads as an H.
        indices, lookups = feature.Feature.LookupListIndex, font["GPOS"].table.LookupList.Lookup
        indices[:] = [index for index in indices if lookups[index].LookupType != _BY_CONTEXT]
    cutter = subset.Subsetter(subset.Options(layout_features=features, name_IDs=[*_NAMES, *_NOTICES], hinting=False))
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    for record in font["name"].names:
        if record.nameID in _NAMES:  # the licence keeps the name "Source" for unchanged fonts
            record.string = record.toUnicode().replace("Source", "Tanteo")
    font.flavor, written = "woff2", io.BytesIO()
    font.save(written)
    return written.getvalue()
