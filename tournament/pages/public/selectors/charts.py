"""Draws the score through each game, as the lines of a small SVG chart."""

from dataclasses import dataclass

from rules_engine.match import State
from rules_engine.narration import narrate
from rules_engine.sides import Score, Side
from rules_engine.words import Words

LEFT, RIGHT, TOP, BOTTOM = 26, 290, 12, 138  # in a picture of 320 by 150
GRID_LINES = 4
MIN_STEPS = 8  # so that a game's first points do not fill the width
LABEL_HEIGHT = 14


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
    """Keeps two close figures from being written over each other."""
    own, rival = height_of(score[side.place], target), height_of(score[side.rival.place], target)
    overlap = max(0, LABEL_HEIGHT - abs(own - rival)) // 2
    return -overlap if (own, side) < (rival, side.rival) else overlap


def height_of(score: int, target: int) -> int:
    return BOTTOM - (BOTTOM - TOP) * score // target
