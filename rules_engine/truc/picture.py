"""Draws a score in Truc as strokes in bundles of five: malas left of the line and buenas right of it."""

from rules_engine.board import ScorePicture, Stroke
from rules_engine.options import Rules
from rules_engine.truc.table import in_buenas
from rules_engine.vocabulary import Translator

STROKE_STEP = 7
BUNDLE = 5
BUNDLE_STEP = 36


def score_picture(rules: Rules, score: int, translator: Translator) -> ScorePicture:
    half = rules.target // 2
    half_width = half // BUNDLE * BUNDLE_STEP + half % BUNDLE * STROKE_STEP + 12
    marks = []
    for piedra in range(2 * half):
        side, place = divmod(piedra, half)
        bundle, stroke = divmod(place, BUNDLE)
        x = 10 + side * half_width + bundle * BUNDLE_STEP
        marks.append(f"M{x + stroke * STROKE_STEP} 6v26" if stroke < BUNDLE - 1 else f"M{x - 3} 27l27-16")
    line, to_come = Stroke(f"M{half_width} 0v38", "half"), Stroke("".join(marks[score:]), "to-come")
    strokes = line, to_come, Stroke("".join(marks[:score]))
    return ScorePicture(_caption(rules, score, translator), 2 * half_width, strokes=strokes)


def _caption(rules: Rules, score: int, translator: Translator) -> str:
    if not in_buenas(rules, score):
        return translator.ngettext("%(count)s mala", "%(count)s malas", score) % {"count": score}
    if buenas := score - rules.target // 2:
        return translator.ngettext("%(count)s buena", "%(count)s buenas", buenas) % {"count": buenas}
    return translator.gettext("in buenas")
