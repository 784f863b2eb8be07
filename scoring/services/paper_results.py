"""A match's result as the desk types it from paper: "40-22 30-40 40-10", "2-1", or a line of an acta."""

import re
import uuid

from django.utils.translation import gettext as _

from rules_engine.match import State, parse, replay
from scoring.services.log import Tap, enter, locked, open_sheet
from tournament.errors import Problem
from tournament.models import Match
from tournament.selectors.access import Scorer
from tournament.services.lock import audit

_SCORE = r"([0-9]{1,3}) ?[-–:/] ?([0-9]{1,3})"


def enter_result(match: Match, text: str, position: int | None, scorer: Scorer) -> None:
    """All of it or nothing. Raises `Refusal` or `Problem`."""
    sheet = open_sheet(match)
    with locked(sheet) as reading:
        lines = _lines(reading.state, text.strip())
        if not replay(reading.state, [parse(reading.state.rules, line) for line in lines]).is_over:
            raise Problem("unfinished", _("That does not finish the match. Type every game, or the result in games."))
        enter(sheet, Tap(uuid.uuid4().hex, lines, position=position), scorer)
        audit(match.tournament, scorer.name, "result_entered", match=str(reading.card))


def _lines(state: State, text: str) -> list[str]:
    if text[:1].isalpha():
        return [text]
    if not re.fullmatch(rf"({_SCORE}\b[ ,;]*)+", text):
        raise Problem("bad_result", _("Type each game's score, as “40-22 30-40 40-10”, or the games won, as “2-1”."))
    scores = [(int(a), int(b)) for a, b in re.findall(_SCORE, text)]
    if len(scores) == 1 and max(scores[0]) < state.rules.target and max(scores[0]) <= state.rules.most_games:
        return ["resultado {}-{}".format(*scores[0])]
    on_the_sheet = [game.score for game in state.results]
    if scores[: len(on_the_sheet)] != on_the_sheet:
        message = _("The tablet has these games already, so begin with them: %(games)s.")
        raise Problem("games_differ", message % {"games": " ".join(f"{a}-{b}" for a, b in on_the_sheet)})
    return [f"parcial {a}-{b}" for a, b in scores[len(on_the_sheet) :]]
