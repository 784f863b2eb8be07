"""Serves the organizer's and the judge's guides, from the same files as the manual."""

import re
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from tournament.core.languages import offered_language

GUIDES = ("organizer", "judge")
_LINK_TO_ANOTHER_FILE = re.compile(r"\[([^\]]+)\]\([^)]+\.md[^)]*\)")


def guide(request: HttpRequest, name: str) -> HttpResponse:
    if name not in GUIDES:
        raise Http404
    language = offered_language(get_language()) or "es"
    title, body = _rendered(name, language)
    return render(request, "tournament/pages/public/guide.html", {"title": title, "body": body, "language": language})


@cache
def _rendered(name: str, language: str) -> tuple[str, SafeString]:
    text = (settings.GUIDES_DIR / f"{name}.{language}.md").read_text(encoding="utf-8")
    from markdown_it import MarkdownIt  # noqa: PLC0415 - it would slow every start

    served = _LINK_TO_ANOTHER_FILE.sub(r"\1", text).replace("](images/", f"]({settings.STATIC_URL}guides/")
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(served)
    return text.partition("\n")[0].removeprefix("# "), mark_safe(html)
