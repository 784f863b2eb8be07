"""Draws the score through each game, and each pair's chances, as the lines of small SVG charts."""

from dataclasses import dataclass

from rules_engine.match import State
from rules_engine.narration import narrate
from rules_engine.sides import Score, Side
from rules_engine.words import Words
from scoring.sheets.selectors.chances import Forecast

LEFT, RIGHT, TOP, BOTTOM = 26, 290, 12, 138  # in a picture of 320 by 150
GRID_LINES = 4
MIN_STEPS = 8  # so that a game's first points do not fill the width
LABEL_HEIGHT = 14
RIGHT = 276  # leaves room for "100%"
CERTAIN = 100
MARKS = (0, 25, 50, 75, 100)
NAME_WIDTH = 48


@dataclass(frozen=True, slots=True)
class ChartLine:
    side: Side
    path: str
    score: int
    label_x: int
    label_y: int


@dataclass(frozen=True, slots=True)
class ScoreChart:
    title: str
    outcome: str
    lines: list[ChartLine]
    grid: list[tuple[int, int]]  # a score, and its height


def game_charts(state: State, words: Words) -> list[ScoreChart]:
    """Returns a chart for each game whose score has moved."""
    games: dict[int, list[Score]] = {}
    for each in narrate(state, words):
        scores = games.setdefault(each.game_number, [(0, 0)])
        if each.score != scores[-1]:
            scores.append(each.score)
    target = state.rules.target
    marks = range(0, target + 1, target // (GRID_LINES if target % GRID_LINES == 0 else 2))
    return [
        ScoreChart(
            words.numbered_game(number),
            words.game_won(state.results[number - 1]) if number <= len(state.results) else "",
            [line_of(side, scores, target) for side in Side],
            [(mark, height_of(mark, target)) for mark in marks],
        )
        for number, scores in games.items()
        if len(scores) > 1
    ]


def line_of(side: Side, scores: list[Score], target: int, right: int = RIGHT) -> ChartLine:
    points = [
        (across(step, len(scores), right), height_of(score[side.place], target)) for step, score in enumerate(scores)
    ]
    x, y = points[-1]
    path = "M" + "L".join(f"{x} {y}" for x, y in points)
    return ChartLine(side, path, scores[-1][side.place], x + 6, y + _label_shift(side, scores[-1], target))


def across(step: int, points: int, right: int) -> int:
    return LEFT + (right - LEFT) * step // max(points - 1, MIN_STEPS)


def _label_shift(side: Side, score: Score, target: int) -> int:
    """Keeps two close numbers from being written over each other."""
    own, rival = height_of(score[side.place], target), height_of(score[side.rival.place], target)
    overlap = max(0, LABEL_HEIGHT - abs(own - rival)) // 2
    return -overlap if (own, side) < (rival, side.rival) else overlap


def height_of(score: int, target: int) -> int:
    return BOTTOM - (BOTTOM - TOP) * score // target


@dataclass(frozen=True, slots=True)
class ChanceChart:
    lines: list[ChartLine]
    grid: list[tuple[int, int]]  # a percentage, and its height
    games: list[tuple[str, int]]  # a game's name, if there is room for it, and how far across it begins


def chance_chart(state: State, forecast: Forecast, words: Words) -> ChanceChart | None:
    """Returns a chart with a step for each move of the score, or None until it has moved."""
    steps: list[tuple[Score, Score]] = [((0, 0), (0, 0))]
    for _entry, after in reversed(list(state.history())):
        if (after.score, after.games) != steps[-1]:
            steps.append((after.score, after.games))
    if len(steps) == 1:
        return None
    percents = [forecast.percents_at(*step) for step in steps]
    begins = {sum(games) + 1: across(step, len(steps), RIGHT) for step, (_, games) in reversed(list(enumerate(steps)))}
    return ChanceChart(
        [line_of(side, percents, CERTAIN, RIGHT) for side in Side],
        [(mark, height_of(mark, CERTAIN)) for mark in MARKS],
        [
            (words.numbered_game(number) if begins.get(number + 1, RIGHT + NAME_WIDTH) - x >= NAME_WIDTH else "", x)
            for number, x in sorted(begins.items())
        ],
    )
