"""Makes the scorekeeper's own files. They name each other by relative addresses, so they work under any path."""

import json
from dataclasses import dataclass
from typing import Any

from django import forms
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from rules_engine.games import GAMES
from rules_engine.screen.questions import as_json
from rules_engine.screen.scorekeeper import NAME_MARKS, opening
from scoring.tablet.assets import FELT, RUNTIME_FILES, assets, edition, runtime_folder
from tournament.core.forms.fields import option_field
from tournament.core.words.games import game_words

INDEX = "index.html"
SERVICE_WORKER = "scorekeeper-service-worker.js"
ICON_SIZES = (180, 512)
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
}
PACKED = ("pyodide.asm.wasm", "pyodide.asm.mjs", "pyodide-lock.json")  # a static host may not compress them


@dataclass(frozen=True, slots=True)
class Host:
    """Describes where the files are served: on a Tanteo site, or as a folder."""

    runtime: str  # the address of Pyodide's folder
    is_a_site: bool = False
    allows_friendlies: bool = False


def own_names() -> list[str]:
    """Returns the files beside the page, whose addresses stay the same in every version."""
    pages = [f"{code}.html" for code, _name in settings.LANGUAGES]
    return [
        INDEX,
        *pages,
        "manifest.json",
        *(f"icon-{size}.png" for size in ICON_SIZES),
        "version.json",
        SERVICE_WORKER,
    ]


def own_file(name: str, host: Host) -> bytes:
    """Returns one of `own_names`. The index and the manifest are in the active language."""
    stem, _dot, extension = name.partition(".")
    if extension == "html":
        with translation.override(translation.get_language() if name == INDEX else stem):
            return _page(host, is_index=name == INDEX).encode()
    if extension == "png":
        return _icon(int(stem.removeprefix("icon-")))
    if name == SERVICE_WORKER:
        return assets().files[name]
    return json.dumps(_manifest() if stem == "manifest" else _release(host)).encode()


def asset_folder() -> str:
    return f"files/{assets().version}/"


def shared_files() -> dict[str, bytes]:
    """Returns the tablet's files that the scorekeeper uses, by their addresses."""
    used = (name for name in assets().files if not name.endswith("service-worker.js"))
    return {asset_folder() + name: assets().files[name] for name in used}


def _release(host: Host) -> dict[str, Any]:
    """Returns all that a phone must keep. The sizes are those once unpacked, which is what a page can count."""
    runtime = [
        {"address": host.runtime + name, "size": (runtime_folder() / name).stat().st_size}
        | {"is_packed": name in PACKED and not host.is_a_site}
        for name in (RUNTIME_FILES if assets().runtime else ())
    ]
    shared = [{"address": address, "size": len(content)} for address, content in shared_files().items()]
    return {
        "version": assets().version,
        "files": [*runtime, *shared],
        "pages": ["./", *(name for name in own_names() if name not in (INDEX, "version.json", SERVICE_WORKER))],
        "allows_friendlies": host.allows_friendlies,
    }


def _manifest() -> dict[str, Any]:
    icons = [{"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"} for size in ICON_SIZES]
    return {
        "name": "Tanteo · " + _("Scorekeeper"),
        "short_name": "Tanteo",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "icons": icons,
        "background_color": FELT,
        "theme_color": FELT,
    }


def _icon(size: int) -> bytes:
    """Draws the icon on felt, with a margin. An iPhone's home screen takes no SVG."""
    import resvg_py  # noqa: PLC0415  # a server that is never asked for the icon does not load it

    drawing = assets().files["icon.svg"].decode().replace('viewBox="0 0 32 32"', 'viewBox="-6 -6 44 44"')
    return bytes(
        resvg_py.svg_to_bytes(svg_string=drawing, width=size, height=size, background=FELT, skip_system_fonts=True)
    )


def _table(name: str) -> dict[str, Any]:
    """Returns what the form for a table's rules of one game shows."""
    game, words, form = GAMES[name], game_words(name), forms.Form(auto_id=f"{name}-%s")
    form.fields |= {option.name: option_field(game, option.name) for option in game.options}
    return {
        "game": name,
        "title": game.title,
        "presets": [(preset, words.preset(preset)) for preset in game.presets],
        "asked": [form[option.name] for option in game.options if option.asked],
        "folded": [form[option.name] for option in game.options if not option.asked],
    }


def _page(host: Host, *, is_index: bool) -> str:
    openings = {
        name: [json.loads(as_json(opening(name, preset, {}, translation))) for preset in game.presets]
        for name, game in GAMES.items()
    }
    values = {
        "edition": edition(),
        "runtime": assets().runtime and host.runtime,
        "files": list(shared_files()),
        "games": list(GAMES),
        "pages": {},
        "scorekeeper": {
            "version": assets().version,
            "is_a_site": host.is_a_site,
            "is_index": is_index,
            "languages": [code for code, _name in settings.LANGUAGES],
            "titles": {name: game.title for name, game in GAMES.items()},
            "openings": openings,
            "name_marks": NAME_MARKS,
        },
    }
    context = {
        "settings": values,
        "is_scorekeeper": True,
        "asset_folder": asset_folder(),
        "tables": [_table(name) for name in GAMES],
        "languages": settings.LANGUAGES,
        "LANGUAGE_CODE": translation.get_language(),
    }
    return render_to_string("scoring/scorekeeper/page.html", context)
