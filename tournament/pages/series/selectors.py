"""Adds up a player's feats."""

from collections.abc import Sequence

from rules_engine.games import GAMES
from rules_engine.measures import Measure
from rules_engine.sides import Side
from scoring.models import Sheet
from scoring.sheets.selectors.sheets import seating_key
from tournament.formats.ratings import RatingStep
from tournament.series.selectors.counts import SeriesCount


def feats_of(count: SeriesCount, steps: Sequence[RatingStep]) -> tuple[int, list[tuple[Measure, int]]]:
    """Returns how many of a player's matches were scored play by play, and their pairs' tallies in those.

    A log names no player.
    """
    by_match, tallies, game = {step.played.match: step for step in steps}, [], ""
    sheets = Sheet.objects.filter(match__in=by_match, tallies__isnull=False)
    for match, seating, voidings, its_game, both in sheets.values_list(
        "match", "seating", "match__voidings", "game", "tallies"
    ):
        step, game = by_match[match], its_game
        a, b = (count.entry(step.played, side).typed.number for side in (0, 1))
        if seating == seating_key(a, b, voidings) and both and any(both.values()):
            tallies.append(both[list(Side)[step.side]])
    measures = GAMES[game].measures if tallies else ()
    counts = {measure: [sum(each.get(key, 0) for key in measure.keys) for each in tallies] for measure in measures}
    shown = ((measure, own) for measure, own in counts.items() if any(own) or not measure.is_optional)
    return len(tallies), [(measure, max(own) if measure.is_record else sum(own)) for measure, own in shown]
