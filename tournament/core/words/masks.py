"""Applies a mask, which is a function from a text to what the public may read of it, to all that a reply says."""

import json
import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from html import escape, unescape
from typing import Any, TypeVar, cast
from urllib.parse import unquote

from django.http import HttpResponse

Mask = Callable[[str], str]
Value = TypeVar("Value")

# The pages are Tanteo's own, where every attribute has double quotes, and any in a text is escaped as "<" and ">" are.
_TAG_OR_TEXT = re.compile(r"<[^>]*>|[^<]+")
_ATTRIBUTE = re.compile(r'([\w:-]+)="([^"]*)"')
_NOT_READ = ("class", "id", "for", "name", "type", "src", "d", "points", "viewBox")


class MaskedResponse(HttpResponse):
    """Marks a response that was made from masked values, and is too long to go over again."""


def masked(value: Value, mask: Mask | None) -> Value:
    """Returns a copy of plain values, named tuples and dataclasses in which every text is masked."""
    return cast(Value, _masked(value, mask)) if mask else value


def mask_reply(response: HttpResponse, mask: Mask | None) -> HttpResponse:
    """Masks a page, a plain text or JSON. Any other kind of file must be made from masked values."""
    kind = response.get("Content-Type", "").partition(";")[0]
    if isinstance(response, MaskedResponse) or not (mask and response.content):
        return response
    if kind == "text/html":
        response.content = _TAG_OR_TEXT.sub(lambda part: _masked_part(part[0], mask), response.text)
    elif kind == "text/plain":
        response.content = "\n".join(map(mask, response.text.split("\n")))
    elif kind == "application/json":
        response.content = json.dumps(_masked(json.loads(response.content), mask))
    return response


def _masked(value: Any, mask: Mask) -> Any:
    if type(value) is str:
        return mask(value)
    if isinstance(value, dict):
        return {name: _masked(each, mask) for name, each in value.items()}
    if isinstance(value, list | tuple):
        items = [_masked(each, mask) for each in value]
        return getattr(value, "_make", type(value))(items)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{each.name: _masked(getattr(value, each.name), mask) for each in fields(value)})
    return value


def _masked_part(part: str, mask: Mask) -> str:
    if part.startswith("<"):
        return _ATTRIBUTE.sub(lambda each: f'{each[1]}="{_masked_attribute(each[1], each[2], mask)}"', part)
    return part if part.isspace() else _masked_text(part, mask)


def _masked_attribute(name: str, value: str, mask: Mask) -> str:
    if name in _NOT_READ or value.startswith(("/", "?", "#")):
        return value
    if name == "href":
        address = unquote(unescape(value))
        return value if mask(address) == address else "#"
    return _masked_text(value, mask)


def _masked_text(html: str, mask: Mask) -> str:
    text = unescape(html)
    return html if (new := mask(text)) == text else escape(new)
