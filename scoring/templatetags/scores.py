"""Scores and playing cards, drawn from the engine's plain values."""

from collections.abc import Iterable

from django import template
from django.utils import translation
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules_engine.games import GAMES
from rules_engine.options import Rules
from rules_engine.state import GameResult
from scoring.sheets.selectors.sheets import seating_of
from tournament.core.words.games import game_words

register = template.Library()
register.filter("seating", seating_of)

_COUNTER = (
    '<g class="{}" transform="translate({} 0)"><rect x="1" y="1" width="24" height="36" rx="4"/>'
    '<text x="13" y="24">{}</text></g>'
)
_PICTURE = '<svg class="score-picture" viewBox="0 0 {} 38" aria-hidden="true">{}{}</svg> <p class="words">{}</p>'


@register.filter
def game_scores(results: Iterable[GameResult]) -> str:
    return " · ".join("{}-{}".format(*result.score) for result in results)


@register.simple_tag
def score_picture(rules: Rules, score: int) -> SafeString:
    """Draws a score's picture and its caption. The number beside it is its text for a screen reader."""
    picture = GAMES[rules.game].score_picture(rules, score, translation)
    counters = format_html_join("", _COUNTER, ((each.style, each.x, each.worth) for each in picture.counters))
    strokes = format_html_join("", '<path class="{}" d="{}"/>', ((each.style, each.path) for each in picture.strokes))
    return format_html(_PICTURE, picture.width, counters, strokes, picture.caption)


@register.inclusion_tag("scoring/games/card.html")
def playing_card(game: str, card: str) -> dict[str, str]:
    """Draws a card of the Spanish deck, such as `7o`. It needs `scoring/games/suits.html` on the page."""
    return {"figure": card[:-1], "suit": card[-1], "name": game_words(game).card(card)}
