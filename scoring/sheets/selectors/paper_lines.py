"""Turns games' scores, as they are written on paper or in a spreadsheet, into the lines of a log."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from rules_engine.match import State, attempt, parse
from rules_engine.sides import Score
from tournament.core.errors import Problem
from tournament.core.words.games import game_terms


def unfinished(state: State) -> Problem:
    message = _("That does not finish the match. Type all the %(games)s, or how many each pair won.")
    return Problem("unfinished", message % game_terms(state.rules.game))


def game_lines(state: State, scores: Sequence[Score], *, is_on_time: bool = False) -> list[str]:
    """Returns the lines for the games that follow `state`. If time ended the match, the last may be unfinished."""
    if is_on_time and not scores and any(state.score):
        message = _("The tablet has another %(game)s under way, at %(score)s. Type its score too.")
        score = {"score": "{}-{}".format(*state.score)}
        raise Problem("games_differ", message % (score | game_terms(state.rules.game)))
    running = scores[-1] if is_on_time and scores and max(scores[-1]) < state.rules.target else None
    lines = [f"parcial {a}-{b}" for a, b in (scores[:-1] if running else scores)]
    if not is_on_time:
        return lines
    if running and (lines or running != state.score):
        lines.append("marcador {}-{} {}".format(*running, _("When time ran out")))
    if not running and (whole := attempt(state, (parse(state.rules, line) for line in lines))) and whole.is_over:
        return lines  # the last hand finished it
    return [*lines, "tiempo"]
