"""Draws Lucide's icons inside a page, so that they cost no request and a published copy has them."""

from functools import cache
from pathlib import Path

import orjson
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

_VENDOR = Path(__file__).parents[1] / "static" / "tanteo" / "vendor"


@cache
def icon(name: str) -> SafeString:
    """Returns an icon, which a screen reader skips: the words beside it must say the same."""
    shapes = "".join(f"<{shape}{flatatt(attributes)}/>" for shape, attributes in orjson.loads(_drawings()[name]))
    return format_html('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{}</svg>', mark_safe(shapes))


@cache
def _drawings() -> dict[str, str]:
    """Keeps each as text, which takes far less memory."""
    drawings = orjson.loads(next(_VENDOR.glob("lucide-icons-*.json")).read_bytes())
    return {name: orjson.dumps(shapes).decode() for name, shapes in drawings.items()}
