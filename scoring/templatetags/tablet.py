"""The tablet's buttons. A board has some fifty, so they are written here rather than by a template each."""

import re
from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from rules_engine.board import Button

register = template.Library()


@register.simple_tag
def buttons(listed: Iterable[Button]) -> SafeString:
    return SafeString("".join(map(_button, listed)))


@lru_cache(maxsize=4096)  # most are the same from one tap to the next
def _button(button: Button) -> SafeString:
    attributes = {
        "class": button.style,
        "data-line": button.line,
        "data-opens": button.opens,
        "data-opens-offline": button.opens_offline,
        "data-label": ", ".join(filter(None, [button.label, button.who])),
        "data-live": "yes" if button.live else "no",
        "data-offline": "yes" if button.works_offline else "no",
        "disabled": "" if button.live else "disabled",
    }
    written = format_html_join("", ' {}="{}"', (pair for pair in attributes.items() if pair[1]))
    return format_html('<button type="button"{}>{} <small>{}</small></button>', written, button.label, button.hint)


@register.filter
def whole_scores(text: str) -> SafeString:
    """Marks a result's score, and what comes before it, so that long names give way and the score never does."""
    marked = r'<span class="before-score">\1</span> <span class="whole">\2</span>'
    return SafeString(re.sub(r"^(.*) ([0-9]+-[0-9]+)", marked, escape(text)))
