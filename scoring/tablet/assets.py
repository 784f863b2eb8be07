"""Lists the files that a tablet keeps.

Their address holds a digest of them all, so a browser may keep them for ever.
"""

import hashlib
import io
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import segno
from django.template import engines
from django.utils.translation import get_language

import rules_engine
import tournament

_OWN = Path(__file__).parent / "static" / "scoring"
_SITE = Path(tournament.__file__).parent


@dataclass(frozen=True, slots=True)
class Assets:
    files: dict[str, bytes]
    version: str
    runtime: str  # Pyodide's folder among the static files, which has its version in its name. Empty if it is missing


@cache
def assets() -> Assets:
    shared = (_SITE / "static" / "tanteo" / name for name in ("tanteo.css", "icon.svg", "countdown.js"))
    files = {path.name: path.read_bytes() for path in (*shared, _OWN / "tablet.css", *(_OWN / "tablet").glob("*.js"))}
    catalogs = {f"{path.parts[-3]}.mo": path for path in (_SITE / "locale").glob("*/LC_MESSAGES/django.mo")}
    sources = (
        _sources(rules_engine.__file__) | _sources(segno.__file__) | {"answers.py": _OWN.parents[1] / "answers.py"}
    )
    files["engine.zip"] = _zipped(sources | catalogs)
    runtime = next((f"scoring/runtime/{path.name}/" for path in (_OWN / "runtime").glob("pyodide-*")), "")
    templates = sorted(path for folder in engines["django"].dirs for path in Path(folder).glob("scoring/**/*.html"))
    contents = [runtime.encode(), *(files[name] for name in sorted(files)), *map(Path.read_bytes, templates)]
    return Assets(files, _digest(contents), runtime)


def edition() -> str:
    """Returns which shell a page should be.

    One that was kept from before an upgrade, or in another language, differs.
    """
    return f"{assets().version}-{get_language()}"


def _sources(init_file: str) -> dict[str, Path]:
    package = Path(init_file).parent
    return {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*.py")}


def _zipped(files: dict[str, Path]) -> bytes:
    """Zips files with no dates, so that every server of one release gives the same bytes."""
    with io.BytesIO() as written:
        with zipfile.ZipFile(written, "w") as archive:
            for name in sorted(files):
                archive.writestr(zipfile.ZipInfo(name), files[name].read_bytes(), zipfile.ZIP_DEFLATED)
        return written.getvalue()


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]
