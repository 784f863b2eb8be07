"""Collects all that a stranger can read of a tournament, and all that the database holds, as text to search."""

import html
import io
import json
import re
from urllib.parse import unquote
from zipfile import ZipFile

from django.apps import apps

from tests.published_copies import published_copy
from tests.reading import crawl
from tournament.project.api import api as ninja
from tournament.rosters.names import search_key


def own_models():
    return [model for app in ("tournament", "scoring") for model in apps.get_app_config(app).get_models()]


def all_that_is_stored():
    rows = [list(model.objects.values()) for model in own_models()]
    return search_key(json.dumps(rows, default=str, ensure_ascii=False))


def as_text(content):
    if content.startswith(b"PK"):
        with ZipFile(io.BytesIO(content)) as workbook:
            content = b" ".join(map(workbook.read, workbook.namelist()))
    text = content.decode(errors="replace").replace("\r\n ", "")  # a calendar folds its lines
    text = json.dumps(json.loads(text), ensure_ascii=False) if text.startswith(("{", "[")) else text
    return search_key(unquote(html.unescape(text)))


def published(event, **options):
    files = published_copy(event, **options)
    return {f"copy/{name}": as_text(content) for name, content in files.items() if not name.startswith("static/")}


def on_the_site(visitor, tournament):
    """Returns, by address, each page with its poll and its pictures, each file, and each call that needs no token."""
    home = tournament.get_absolute_url()
    addresses = {"/", *(home + each for each in ("hall/", "signup/", "overlay/", "pairs/remembered/?number=1"))}
    addresses |= {f"{home}{name}.{kind}" for name in ("standings", "results") for kind in ("csv", "xlsx")}
    for address, page in (
        crawl(visitor, tournament) | (crawl(visitor, tournament.series) if tournament.series else {})
    ).items():
        addresses |= {address, *re.findall(r'"(?:http://testserver)?(/t/[^"?]+\.png)', page)}
        addresses.add(address + "&?"["?" not in address] + "rev=0&lang=en")
    for path, operations in ninja.get_openapi_schema(path_prefix="/api/v1/")["paths"].items():
        if "get" in operations and not operations["get"].get("security"):
            slug = tournament.series.slug if tournament.series and "/series/" in path else tournament.slug
            addresses |= {path.format(slug=slug, match_id=match.pk) for match in tournament.matches.all()}
    replies = {address: visitor.get(address, follow=True) for address in addresses}
    return {address: as_text(reply.getvalue()) for address, reply in replies.items() if reply.status_code == 200}


def holding(texts, *words):
    return sorted(address for address, text in texts.items() if any(search_key(word) in text for word in words))
