"""Draws a score in Cuarenta as the perros and tantos that lie on the table."""

from rules_engine.board import ScoreCard, ScorePicture
from rules_engine.cuarenta.table import PERRO, TANTO
from rules_engine.options import Rules
from rules_engine.vocabulary import Translator

CARD_STEP = 27
MAX_CARDS = 7  # 38 is three perros and four tantos


def score_picture(_rules: Rules, score: int, translator: Translator) -> ScorePicture:
    perros, tantos = score // PERRO, score % PERRO // TANTO
    caption = [
        translator.ngettext("%(count)s perro", "%(count)s perros", perros) % {"count": perros} if perros else "",
        translator.ngettext("%(count)s tanto", "%(count)s tantos", tantos) % {"count": tantos} if tantos else "",
    ]
    cards = [(PERRO, "solid")] * perros + [(TANTO, "")] * tantos
    left = (MAX_CARDS - len(cards)) * CARD_STEP // 2
    counters = tuple(ScoreCard(left + place * CARD_STEP, *card) for place, card in enumerate(cards))
    return ScorePicture(", ".join(filter(None, caption)), MAX_CARDS * CARD_STEP, counters)
