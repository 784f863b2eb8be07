"""A score as it lies on the table: perros and tantos in Cuarenta, strokes in Truc."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules_engine.cuarenta.table import PERRO, TANTO
from rules_engine.options import Rules
from rules_engine.truc.table import in_buenas
from scoring.selectors.sheets import seating_of
from scoring.wording.entries import card_name
from scoring.wording.story import walkover_text

register = template.Library()
register.filter("seating", seating_of)
register.filter("walkover_text", walkover_text)

CARD_STEP = 27
MOST_CARDS = 7  # 38 is three perros and four tantos
STROKE_STEP = 7
BUNDLE = 5
BUNDLE_STEP = 36


@register.simple_tag
def score_words(rules: Rules, score: int) -> str:
    """As the players say it: "2 perros, 1 tanto", or "3 buenas"."""
    if rules.game == "cuarenta":
        perros, tantos = score // PERRO, score % PERRO // TANTO
        words = [
            ngettext("%(count)s perro", "%(count)s perros", perros) % {"count": perros} if perros else "",
            ngettext("%(count)s tanto", "%(count)s tantos", tantos) % {"count": tantos} if tantos else "",
        ]
        return ", ".join(filter(None, words))
    if not in_buenas(rules, score):
        return ngettext("%(count)s mala", "%(count)s malas", score) % {"count": score}
    buenas = score - rules.target // 2
    return ngettext("%(count)s buena", "%(count)s buenas", buenas) % {"count": buenas} if buenas else _("in buenas")


@register.simple_tag
def score_picture(rules: Rules, score: int) -> SafeString:
    """Always the same size for a set of rules, so that nothing near it moves. The figure beside it is its text."""
    width, shapes = _cards(score) if rules.game == "cuarenta" else _strokes(score, rules.target // 2)
    return format_html('<svg class="score-picture" viewBox="0 0 {} 38" aria-hidden="true">{}</svg>', width, shapes)


def _cards(score: int) -> tuple[int, SafeString]:
    cards = [("perro", PERRO)] * (score // PERRO) + [("tanto", TANTO)] * (score % PERRO // TANTO)
    left = (MOST_CARDS - len(cards)) * CARD_STEP // 2
    shape = '<g class="{}" transform="translate({} 0)"><rect x="1" y="1" width="24" height="36" rx="4"/>'
    shape += '<text x="13" y="24">{}</text></g>'
    placed = ((kind, left + place * CARD_STEP, worth) for place, (kind, worth) in enumerate(cards))
    return MOST_CARDS * CARD_STEP, format_html_join("", shape, placed)


def _strokes(score: int, half: int) -> tuple[int, SafeString]:
    """Malas left of the line and buenas right of it, in bundles of five."""
    half_width = half // BUNDLE * BUNDLE_STEP + half % BUNDLE * STROKE_STEP + 12
    strokes = []
    for piedra in range(2 * half):
        side, place = divmod(piedra, half)
        bundle, stroke = divmod(place, BUNDLE)
        x = 10 + side * half_width + bundle * BUNDLE_STEP
        strokes.append(f"M{x + stroke * STROKE_STEP} 6v26" if stroke < BUNDLE - 1 else f"M{x - 3} 27l27-16")
    shapes = '<path class="half" d="M{} 0v38"/><path class="to-come" d="{}"/><path d="{}"/>'
    return 2 * half_width, format_html(shapes, half_width, "".join(strokes[score:]), "".join(strokes[:score]))


@register.inclusion_tag("scoring/parts/card.html")
def playing_card(card: str) -> dict[str, str]:
    """Needs `scoring/parts/suits.html` on the page."""
    return {"figure": card[:-1], "suit": card[-1], "name": card_name(card)}
