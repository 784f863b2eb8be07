"""Enters a match's result as the desk types it from paper: "40-22 30-40 40-10", "2-1", "40-22 26-18 tiempo", or a line
of an acta.
"""

import re
import uuid
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from django.utils.translation import gettext as _

from rules_engine.acta import entries_in_force
from rules_engine.entries import COMMON_SYNTAX, UNDO, Entry, folded
from rules_engine.errors import Code, Refusal
from rules_engine.examples import example_games, example_result
from rules_engine.match import State, apply, parse, replay
from rules_engine.sides import Score, Side
from rules_engine.state import NOT_PLAY, Ending
from rules_engine.taps import undone_by
from scoring.sheets.selectors.paper_lines import game_lines, unfinished
from scoring.sheets.selectors.sheets import SheetReading, stored_rows
from scoring.sheets.services.log import WRITTEN_SINCE, Tap, enter, locked, open_sheet
from tournament.accounts.selectors import Scorer
from tournament.core.consent import NO_CONSENT, Consent
from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit
from tournament.core.staleness import check_seen
from tournament.core.words.games import game_terms
from tournament.fixtures.result_text import read_result
from tournament.models import Match

_TYPED = ("parcial", "resultado", "ausente", "tiempo")
_ON_TIME = re.compile(r"[\s,;]*\(?(?:(?:por|per|on|by) )?(?:tiempo|temps|time)\)?\.?$", re.IGNORECASE)
_SCORE = r"([0-9]{1,3}) ?[-–:/] ?([0-9]{1,3})"


def enter_result(
    match: Match,
    text: str,
    position: int | None,
    scorer: Scorer,
    *,
    again: bool = False,
    undoing: int = 0,
    consent: Consent = NO_CONSENT,
) -> None:
    """Enters a typed result.

    All of it or nothing. `again` replaces a result that was typed before, or a withdrawal's walkover, and
    `undoing` that many of the sheet's last entries.
    """
    sheet = open_sheet(match)
    with locked(sheet) as reading:
        undone = [UNDO] * (len(reading.ledger.origins) if again and is_from_paper(reading.state) else undoing)
        state = replay(reading.state, undone)
        if state.is_over:
            raise Conflict("match_over", _("That match has a result already. Open it to correct it."))
        entries = [parse(state.rules, line) for line in _lines(state, text.strip())]
        for entry in entries:
            if state.is_over:
                message = _("The match is over before the last of those games. %(outcome)s.")
                raise Problem("too_many_games", message % {"outcome": reading.words.match_won(state)})
            state = apply(state, entry)
        if not state.is_over:
            raise unfinished(state)
        lines = [*map(str, undone + entries)]
        tap = Tap(uuid.uuid4().hex, lines, position=position, replaces_walkover=again and reading.is_given_up)
        enter(sheet, tap, scorer, consent)
        audit(match.tournament, scorer.name, "result_entered", match=str(reading.summary))


def undo_result(match: Match, position: int | None, scorer: Scorer, consent: Consent = NO_CONSENT) -> None:
    """Takes back the result that was last typed or tapped, or a late pair's loss. What was there before it stays."""
    sheet = open_sheet(match)
    with locked(sheet) as reading:
        check_seen(position, reading.ledger.length, WRITTEN_SINCE)
        if not (can_be_undone(reading) or late_side(reading.state)):
            raise Conflict("nothing_to_discard", _("That match has no result from paper to undo."))
        lines = [str(UNDO)] * len(_last_written(reading)) + _replaced_sanctions(reading)
        enter(sheet, Tap(uuid.uuid4().hex, lines), scorer, consent)
        audit(match.tournament, scorer.name, "entry_corrected", match=str(reading.summary))


def can_be_undone(reading: SheetReading) -> bool:
    return bool(reading.summary and reading.summary.is_done and typed_at_the_end(reading.state))


def late_side(state: State) -> Side | None:
    """Returns the side that has just lost a game by a sanction, if no card has been played."""
    last = entries_in_force(state)[-1:]
    return last[0].side if last and last[0].verb == "sancion" and state.has_only_sanctions else None


def undo_loses_points(reading: SheetReading) -> bool:
    return can_be_undone(reading) and any(entry.verb in ("parcial", "marcador") for entry in _last_written(reading))


def games_without_points(reading: SheetReading) -> int:
    """Returns how many games a match had, if its result is one in games alone."""
    verbs = [entry.verb for entry in entries_in_force(reading.state)]
    return sum(reading.state.games) if verbs == ["resultado"] and can_be_undone(reading) else 0


def add_points(match: Match, scores: Sequence[Score], position: int | None, scorer: Scorer) -> None:
    """Gives each game of such a result its points. They must come to the same result."""
    with locked(open_sheet(match)) as reading:
        check_seen(position, reading.ledger.length, WRITTEN_SINCE)
        games = sum(a > b for a, b in scores), sum(b > a for a, b in scores)
        if games != reading.state.games or len(scores) != games_without_points(reading):
            message = _("Those points do not come to %(games)s. Write both pairs' points for every game.")
            raise Problem("games_differ", message % {"games": "{}-{}".format(*reading.state.games)})
        if any(max(score) < reading.state.rules.target for score in scores):  # or "1-0" would be read as games
            message = _("In each game, one of the pairs must have reached %(target)s.")
            raise Problem("bad_result", message % {"target": reading.state.rules.target})
        enter_result(match, " ".join(f"{a}-{b}" for a, b in scores), position, scorer, again=True)


def can_be_typed_again(reading: SheetReading) -> bool:
    has_both_pairs = reading.summary is not None and all(seat.entrant_id for seat in reading.summary.seats)
    return is_from_paper(reading.state) or (reading.is_given_up and has_both_pairs)


def example_to_type_again(reading: SheetReading) -> str:
    """Returns an example of a result to type again.

    Results from paper are undone first, but games played before a withdrawal stay.
    """
    state = reading.state
    return example_result(state.rules, () if is_from_paper(state) else state.results)


def is_from_paper(state: State) -> bool:
    """Returns whether a match ended with nothing but results, so that typing them again loses no play."""
    return state.is_over and typed_at_the_end(state) == len(entries_in_force(state))


def typed_at_the_end(state: State) -> int:
    """Returns how many of the last entries are results, which can be typed again over the play before them."""
    verbs = [entry.verb for entry in entries_in_force(state)] if state.is_over else []
    if verbs[-2:] == ["marcador", "tiempo"]:  # the score of the game that time cut short
        verbs[-2] = "parcial"
    return len(list(takewhile(_TYPED.__contains__, reversed(verbs))))


def _last_written(reading: SheetReading) -> list[Entry]:
    """Returns the entries that an undo takes back."""
    written = reading.sheet.log.filter(client_id=reading.ledger.head).exclude(line=str(UNDO)).count()
    return list(entries_in_force(reading.state))[-(min(written, typed_at_the_end(reading.state)) or 1) :]


def _replaced_sanctions(reading: SheetReading) -> list[str]:
    """Returns the games that a late pair had lost, if the last tap put a no-show in their place."""
    log, head = stored_rows(reading.sheet), reading.ledger.head
    voided = [log[entry - 1].line for at, entry in undone_by(log).items() if log[at - 1].client_id == head][::-1]
    play = [line for line in voided if line.split()[0] not in NOT_PLAY]
    is_no_show = entries_in_force(reading.state)[-1].verb == "ausente"
    return play if is_no_show and all(line.startswith("sancion") for line in play) else []


def _lines(state: State, text: str) -> list[str]:
    if _ON_TIME.fullmatch(text):
        return ["tiempo"]
    if text[:1].isalpha() and (line := _no_show_in(text) or _entry_in(state, text)):
        return [line]
    text, is_on_time = _ON_TIME.subn("", text)
    if not re.fullmatch(rf"({_SCORE}\b[ ,;]*)+", text):
        message = _("Type each %(game)s's score, as “%(example)s”, or the %(games)s won, as “%(won)s”.")
        examples = {"example": example_result(state.rules, state.results), "won": example_games(state.rules)}
        raise Problem("bad_result", message % (examples | game_terms(state.rules.game)))
    scores = [(int(a), int(b)) for a, b in re.findall(_SCORE, text)]
    if len(scores) == 1 and max(scores[0]) < state.rules.target and max(scores[0]) <= state.rules.most_games:
        if is_on_time:
            message = _("Before “tiempo”, type each %(game)s's points, and not how many each pair won.")
            raise Problem("bad_result", message % game_terms(state.rules.game))
        return ["resultado {}-{}".format(*scores[0])]
    on_the_sheet = [game.score for game in state.results]
    if scores[: len(on_the_sheet)] != on_the_sheet:
        message = _("The tablet has these games already, so begin with them: %(games)s.")
        raise Problem("games_differ", message % {"games": " ".join(f"{a}-{b}" for a, b in on_the_sheet)})
    return game_lines(state, scores[len(on_the_sheet) :], is_on_time=bool(is_on_time))


def _entry_in(state: State, text: str) -> str:
    """Returns the text, unless its first word is none of an acta's."""
    try:
        parse(state.rules, text)
    except Refusal as refusal:
        return "" if (refusal.code, refusal.case) == (Code.MALFORMED, "verb") else text
    return text


def _no_show_in(text: str) -> str:
    """Returns the entry for a no-show that is worded as a sheet may word it, such as "NP local"."""
    if folded(text.split()[0]) in COMMON_SYNTAX:
        return ""
    with suppress(Problem):
        written = read_result([text], ((), ()), ())
        if written and written.ending is Ending.WALKOVER and written.losers and not written.scores:
            return f"ausente {min(written.losers) if len(written.losers) == 1 else 'ambos'}"
    return ""
