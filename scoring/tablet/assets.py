"""Lists the files that a tablet keeps.

Their address holds a digest of them all, so a browser may keep them for ever.
"""

import ast
import gettext
import hashlib
import io
import json
import re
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

FELT = "#12402c"
RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# What Pyodide, the engine and segno import of Python's own library. Only these are sent, without their prose.
_STANDARD_MODULES = re.compile(
    r"""( __future__ | _collections_abc | _colorize | _opcode_metadata | _py_warnings | _sitebuiltins | _ssl
    | _weakrefset | _sysconfigdata[\w-]+
    | abc | annotationlib | ast | base64 | bisect | bz2 | codecs | codeop | contextlib
    | contextvars | copy | copyreg | dataclasses | datetime | dis | enum | fnmatch | functools | genericpath | gettext
    | glob | gzip | hashlib | heapq | inspect | io | ipaddress | keyword | linecache | locale | lzma | ntpath | opcode
    | operator | os | posixpath | quopri | random | reprlib | selectors | shutil | signal | site | socket | ssl | stat
    | struct | subprocess | tempfile | textwrap | threading | token | tokenize | traceback | types | typing | warnings
    | weakref | zipimport
    | (_?pyodide | collections | compression | json | pathlib | re | string | sysconfig | zipfile | xml/sax) / .+
    | asyncio / (?!windows|proactor)\w+ | importlib / (?!metadata).+ | (concurrent | logging | xml) / __init__
    | concurrent/futures / (__init__ | _base) | http / (__init__ | client) | urllib / (?!robot)\w+
    | encodings / (__init__ | aliases | ascii | cp437 | latin_1 | utf_8)
    | email / (?!_header_value|headerregistry|contentmanager|policy|generator)\w+
    ) \.py""",
    re.VERBOSE,
)
_DOCSTRING = re.compile(rb'(\A\s*|(?:\)|-> [^\n]+|class \w+):\n\s+)r?"""(?s:.*?)"""')
_COMMENT = re.compile(rb"(?m)^ *#(?!.*(?:\"\"\"|\'\'\')).*\n")
_COMMENTS_IN_STRINGS = ("gettext.py", "textwrap.py", "typing.py")
_OWN = Path(__file__).parent / "static" / "scoring"
_SITE = Path(tournament.__file__).parent
_FONTS = _SITE / "static/tanteo/vendor/fonts-3"


@dataclass(frozen=True, slots=True)
class Assets:
    files: dict[str, bytes]
    version: str
    runtime: str  # Pyodide's folder among the static files, which has its version in its name. Empty if it is missing


@cache
def assets() -> Assets:
    shared = (_SITE / "static" / "tanteo" / name for name in ("tanteo.css", "icon.svg", "countdown.js"))
    styles = _OWN / "tablet.css", _OWN / "scorekeeper.css", _OWN.parents[2] / "rules/static/scoring/rules.css"
    fonts = *_FONTS.glob("*.css"), *_FONTS.glob("*.woff2")
    files = {path.name: path.read_bytes() for path in (*shared, *styles, *fonts, *(_OWN / "tablet").glob("*.js"))}
    own = _sources(rules_engine.__file__) | {"answers.py": _OWN.parents[1] / "answers.py"}
    qr = {name: path for name, path in _sources(segno.__file__).items() if path.stem not in ("cli", "helpers")}
    files["engine.zip"] = _zipped(
        {name: path.read_bytes() for name, path in own.items()}
        | _catalogs(own.values())
        | {name: _without_prose(name, path.read_bytes()) for name, path in qr.items()}
    )
    runtime = f"scoring/runtime/{runtime_folder().name}/" if runtime_folder().exists() else ""
    files["stdlib.zip"] = _zipped(_standard_library() if runtime else {})
    templates = sorted(path for folder in engines["django"].dirs for path in Path(folder).glob("scoring/**/*.html"))
    contents = [runtime.encode(), *(files[name] for name in sorted(files)), *map(Path.read_bytes, templates)]
    return Assets(files, _digest(contents), runtime)


def edition() -> str:
    """Returns which shell a page should be.

    One that was kept from before an upgrade, or in another language, differs.
    """
    return f"{assets().version}-{get_language()}"


def runtime_folder() -> Path:
    """Returns Pyodide's folder, which an install may lack."""
    return next((_OWN / "runtime").glob("pyodide-*"), _OWN / "runtime" / "pyodide")


def _catalogs(sources: Iterable[Path]) -> dict[str, bytes]:
    """Returns, for each language, the singular and the plural of just those messages that the sources hold."""
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_bytes())))
    texts = sorted({node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)})
    catalogs = {}
    for path in (_SITE / "locale").glob("*/LC_MESSAGES/django.mo"):
        whole = gettext.GNUTranslations(io.BytesIO(path.read_bytes()))
        forms = {text: [whole.gettext(text), whole.ngettext(text, "", 2)] for text in texts if text}
        translated = {text: found for text, found in forms.items() if found != [text, ""]}
        catalogs[f"{path.parts[-3]}.json"] = json.dumps(translated, ensure_ascii=False).encode()
    return catalogs


def _standard_library() -> dict[str, bytes]:
    with zipfile.ZipFile(runtime_folder() / "python_stdlib.zip") as whole:
        names = filter(_STANDARD_MODULES.fullmatch, whole.namelist())
        return {name: _without_prose(name, whole.read(name)) for name in names}


def _without_prose(name: str, source: bytes) -> bytes:
    """Goes by patterns, since this Python may not parse Pyodide's. A test compiles both and compares them."""
    return _DOCSTRING.sub(rb'\1""', source if name in _COMMENTS_IN_STRINGS else _COMMENT.sub(b"", source))


def _sources(init_file: str) -> dict[str, Path]:
    package = Path(init_file).parent
    return {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*.py")}


def _zipped(files: dict[str, bytes]) -> bytes:
    """Zips files with no dates, so that every server of one release gives the same bytes."""
    with io.BytesIO() as written:
        with zipfile.ZipFile(written, "w") as archive:
            for name in sorted(files):
                archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
        return written.getvalue()


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]
