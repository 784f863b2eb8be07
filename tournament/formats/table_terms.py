"""Gives results the league points and the walkover score that a stage's terms set."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tournament.formats.tiebreaks import Result


def with_terms(result: Result, league_points: Mapping[str, int] | None, walkover_score: Sequence[int] | None) -> Result:
    """Returns a result as the terms count it. `league_points` has the keys `win`, `loss` and `absent`."""
    if league_points:
        win, no_win = league_points["win"], league_points["absent" if result.is_walkover else "loss"]
        a, b = (win if result.winner is not None and result.winner == each else no_win for each in (result.a, result.b))
        result = replace(result, league_points=(a, b))
    if walkover_score and result.is_walkover:
        forfeited = walkover_points((0, result.games_forfeited), walkover_score)
        result = replace(result, points=walkover_points(result.games, walkover_score), points_forfeited=forfeited)
    return result


def walkover_points(games: tuple[int, int], score: Sequence[int]) -> tuple[int, int]:
    """Returns each side's points in a walkover, given the winner's and the absentee's points in one game."""
    (a, b), (won, lost) = games, score
    return a * won + b * lost, b * won + a * lost
