"""Serves the scorekeeper on a site, to anybody."""

from pathlib import PurePosixPath

from django.http import Http404, HttpRequest, HttpResponse
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from scoring.scorekeeper.files import CONTENT_TYPES, INDEX, Host, own_file, own_names
from scoring.tablet.assets import assets
from tournament.accounts.selectors import site_settings
from tournament.core.views.cache_control import cache_for_ever


@require_safe
def scorekeeper(request: HttpRequest, name: str = INDEX) -> HttpResponse:
    if name not in own_names():
        raise Http404
    allows_friendlies = name == "version.json" and site_settings().allows_friendlies
    host = Host(static(assets().runtime), is_a_site=True, allows_friendlies=allows_friendlies)
    headers = {"Content-Type": CONTENT_TYPES[PurePosixPath(name).suffix], "Cache-Control": "no-cache"}
    response = HttpResponse(own_file(name, host), headers=headers)
    # Plain http has no service worker, so there only the browser's cache can open a page with no signal.
    return cache_for_ever(response, is_private=True) if name.endswith(".html") else response
