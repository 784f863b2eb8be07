"""Tags and filters that every template can use."""

import secrets
from typing import Any

import segno
from django import template
from django.template.defaulttags import CsrfTokenNode
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from rules_engine.game import Game
from rules_engine.games import GAMES
from tournament.core.icons import icon
from tournament.core.views.failures import FORM_ID
from tournament.core.words.dates import local_time_note
from tournament.core.words.games import game_terms
from tournament.core.words.pairs import told_apart
from tournament.matches.words import given_group_name, numbered_round
from tournament.stages.selectors.divisions import divisions_of
from tournament.stages.words.stages import rounds_title, stage_status, stage_summary
from tournament.stages.words.standings import reason_text, tiebreak_name

register = template.Library()
register.simple_tag(icon, name="icon")
register.filter("given_group_name", given_group_name)
register.filter("reason_text", reason_text)
register.filter("numbered_round", numbered_round)
register.filter("rounds_title", rounds_title)
register.filter("divisions_of", divisions_of)
register.filter("stage_summary", stage_summary)
register.filter("stage_status", stage_status)
register.filter("told_apart", told_apart)
register.filter("game_title", lambda game: GAMES[game].title)
register.filter("tiebreak_name", tiebreak_name)
register.filter("game_terms", game_terms)
register.filter("local_time_note", local_time_note)


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    """Writes Django's token, and the id by which the form counts once.

    It replaces Django's tag, so that no form can be left without an id.
    """
    form_id = format_html('<input type="hidden" name="{}" value="{}">', FORM_ID, secrets.token_urlsafe(16))
    return mark_safe(CsrfTokenNode().render(context) + form_id)


@register.simple_tag
def all_games() -> list[Game[Any]]:
    return list(GAMES.values())


@register.simple_tag
def qr_code(address: str, label: str) -> SafeString:
    """Draws a QR code, black on white in either colour scheme, since scanners expect that."""
    drawing = segno.make_qr(address, error="m", encoding="utf-8").svg_inline(
        border=3, omitsize=True, dark="#000", light="#fff"
    )
    return format_html('<span class="qr" role="img" aria-label="{}">{}</span>', label, mark_safe(drawing))


@register.simple_tag(takes_context=True)
def tab(context: template.Context, page: str, label: str, icon_name: str = "") -> SafeString:
    """Returns a link to one of the tournament's sections, marked while the reader is in it."""
    slug = context["tournament"].slug
    address = reverse(page, args=[slug])
    path = context["request"].path
    is_current = (
        path == address if address.endswith(f"/{slug}/") and address.count("/") == 3 else path.startswith(address)
    )
    return _tab(address, label, icon_name, is_current)


@register.simple_tag(takes_context=True)
def series_tab(context: template.Context, base: str, section: str, label: str, icon_name: str = "") -> SafeString:
    path = context["request"].path
    is_current = path.startswith(base + section) if section else path == base
    return _tab(base + section, label, icon_name, is_current)


def _tab(address: str, label: str, icon_name: str, is_current: bool) -> SafeString:
    mark = mark_safe(' aria-current="page"' if is_current else "")
    return format_html('<a href="{}"{}>{}{}</a>', address, mark, icon_name and icon(icon_name), label)


@register.inclusion_tag("forms/button.html")
def post_button(label: str, url_name: str, *url_args: object, style: str = "", **fields: object) -> dict[str, object]:
    """Renders a button that is a form of its own, with `fields` hidden in it."""
    return {"label": label, "address": reverse(url_name, args=url_args), "style": style, "fields": fields.items()}
