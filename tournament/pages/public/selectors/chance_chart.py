"""Charts each pair's chances through a live match, drawn like the score."""

from dataclasses import dataclass

from rules_engine.match import State
from rules_engine.sides import Score, Side
from rules_engine.words import Words
from scoring.sheets.selectors.chances import Forecast
from tournament.pages.public.selectors.charts import ChartLine, across, height_of, line_of

RIGHT = 276  # leaves room for "100%"
CERTAIN = 100
MARKS = (0, 25, 50, 75, 100)
NAME_WIDTH = 48


@dataclass(frozen=True, slots=True)
class ChanceChart:
    lines: list[ChartLine]
    grid: list[tuple[int, int]]  # a percentage, and its height
    games: list[tuple[str, int]]  # a game's name, if there is room for it, and how far across it begins


def chance_chart(state: State, forecast: Forecast, words: Words) -> ChanceChart | None:
    """Returns a chart with a step for each move of the score, or None until it has moved."""
    moments: list[tuple[Score, Score]] = [((0, 0), (0, 0))]
    for _entry, after in reversed(list(state.history())):
        if (after.score, after.games) != moments[-1]:
            moments.append((after.score, after.games))
    if len(moments) == 1:
        return None
    percents = [forecast.percents_at(*moment) for moment in moments]
    begins = {
        sum(games) + 1: across(step, len(moments), RIGHT) for step, (_, games) in reversed(list(enumerate(moments)))
    }
    return ChanceChart(
        [line_of(side, percents, CERTAIN, RIGHT) for side in Side],
        [(mark, height_of(mark, CERTAIN)) for mark in MARKS],
        [
            (words.numbered_game(number) if begins.get(number + 1, RIGHT + NAME_WIDTH) - x >= NAME_WIDTH else "", x)
            for number, x in sorted(begins.items())
        ],
    )
