"""Serves the tablet's page and its files. None holds anything of a match, so a browser can open them from its cache."""

from collections.abc import Iterable
from functools import wraps
from pathlib import PurePosixPath
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from rules_engine.games import GAMES
from scoring.tablet.assets import FELT, assets, edition
from scoring.tablet.views.guards import Visit, sheet_page
from tournament.accounts.views.guards import View
from tournament.core.views.cache_control import cache_for_ever

CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
# A worker has the policy of its own script. Only the engine's may compile WebAssembly.
WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"


@sheet_page
@require_safe
@ensure_csrf_cookie
def tablet(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _shell(request, [visit.sheet.game] if visit.sheet.tournament_id else GAMES)


@require_safe
@ensure_csrf_cookie
def any_sheet(request: HttpRequest) -> HttpResponse:
    """Shows the sheet that its fragment names, or else the last one. An installed tablet starts here."""
    return _shell(request, GAMES)


@require_safe
def asset(request: HttpRequest, version: str, name: str) -> HttpResponse:
    """Serves one of the tablet's files.

    An earlier release's address gets today's file, for long enough that its page can load today's.
    """
    if name not in assets().files:
        raise Http404
    response = _file(name)
    if name == "worker.js":
        response["Content-Security-Policy"] = WORKER_POLICY
    return cache_for_ever(response) if version == assets().version else response


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serves the service worker. Its address never changes, so that a browser finds the new one."""
    response = _file("service-worker.js")
    response["Service-Worker-Allowed"] = "/"
    return response


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icon = {"src": asset_url("icon.svg"), "sizes": "any", "type": CONTENT_TYPES[".svg"]}
    values = {"name": "Tanteo", "start_url": reverse("any_sheet"), "scope": "/", "display": "standalone"}
    looks = {"icons": [icon], "background_color": FELT, "theme_color": FELT}
    return JsonResponse(values | looks, content_type="application/manifest+json")


def with_a_door(view: View) -> View:
    """Lets a page that is never cached open with no connection.

    A script asks for its address with `X-Door`, and the browser keeps that answer for it. It is the same for anybody.
    """

    @wraps(view)
    def page_or_door(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method == "GET" and "X-Door" in request.headers:
            return cache_for_ever(render(request, "scoring/tablet/door.html"), is_private=True)
        return view(request, **kwargs)

    return page_or_door


def asset_url(name: str) -> str:
    return reverse("tablet_asset", args=[assets().version, name])


def _file(name: str) -> HttpResponse:
    headers = {"Content-Type": CONTENT_TYPES[PurePosixPath(name).suffix], "Cache-Control": "no-cache"}
    return HttpResponse(assets().files[name], headers=headers)


def _shell(request: HttpRequest, games: Iterable[str]) -> HttpResponse:
    runtime = assets().runtime
    settings = {
        "edition": edition(),
        "runtime": runtime and static(runtime),
        "files": [asset_url(name) for name in assets().files if not name.startswith(("service-worker", "scorekeeper"))],
        "games": list(games),
        "pages": {name: reverse(name) for name in ("any_sheet", "service_worker")},
    }
    return cache_for_ever(render(request, "scoring/tablet/shell.html", {"settings": settings}), is_private=True)
