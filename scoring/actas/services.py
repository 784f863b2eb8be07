"""Taking a whole acta into a match that has no play yet."""

import uuid

from django.utils.translation import gettext as _

from rules_engine.acta import Reading, entries_in_force, read_acta
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.match import State
from rules_engine.options import Rules
from rules_engine.sides import Side
from rules_engine.words import Names
from scoring.models import MAX_LINE, Sheet
from scoring.sheets.selectors.sheets import SheetReading, read_match
from scoring.sheets.services.log import Tap, enter, open_sheet
from scoring.sheets.services.sheets import agree
from tournament.accounts.selectors import Scorer
from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.words.games import refusal_message
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Match
from tournament.rosters.names import pair_key


def upload_acta(match: Match, text: str, actor: str) -> list[str]:
    """Enters an acta's lines. All of it or nothing. Returns the names in it that are not those of the match's pairs."""
    acta = read_acta(text)
    state = _replayed(acta)
    lines = [str(entry) for entry in entries_in_force(state)]
    scorer = Scorer(actor, is_organizer=True)
    with tournament_lock(match.tournament):
        reading = _unplayed(match)
        _check_rules(state.rules, reading.state.rules)
        strangers = _other_names(acta, reading.names)
        sheet = open_sheet(match)
        _take_version(sheet, state.rules.version)
        _note_agreement(sheet, acta.details.get("agreed", ""), scorer)
        try:
            entered = enter(sheet, Tap(uuid.uuid4().hex, lines), scorer)
        except Refusal as refusal:  # the sheet had no play, but was suspended or had its dealer named
            raise Problem(refusal.code, refusal_message(refusal, reading.names)) from refusal
        audit(match.tournament, actor, "acta_uploaded", match=str(entered.summary))
    return strangers


def takes_an_acta(summary: MatchSummary) -> bool:
    return summary.is_ready and not summary.is_draft


def _unplayed(match: Match) -> SheetReading:
    current = match.tournament.matches.filter(pk=match.pk).first()
    reading = read_match(current) if current else None
    if not (reading and reading.summary and takes_an_acta(reading.summary)):
        raise Conflict("not_unplayed", _("An acta goes only into a match that has both its pairs and no play yet."))
    return reading


def _replayed(acta: Reading) -> State:
    if acta.refusal:
        reason = refusal_message(acta.refusal, {side: acta.details.get(side) or side.value for side in Side})
        raise Problem(acta.refusal.code, _("Line %(line)s: %(message)s") % {"line": acta.line, "message": reason})
    if not (acta.state and acta.state.entry):
        raise Problem("empty_acta", _("That acta has no entries."))
    return acta.state


def _check_rules(given: Rules, wanted: Rules) -> None:
    if given.game != wanted.game:
        games = {"given": GAMES[given.game].title, "wanted": GAMES[wanted.game].title}
        raise Problem("other_game", _("That acta is of %(given)s, and this match is of %(wanted)s.") % games)
    if differing := [name for name in wanted.options if given[name] != wanted[name]]:
        message = _(
            "That acta is played with “%(given)s”, and this match with “%(wanted)s”. "
            "Change the acta's headers, or the match's rules."
        )
        listed = {
            key: ", ".join(f"{name}: {rules[name]}" for name in differing)
            for key, rules in (("given", given), ("wanted", wanted))
        }
        raise Problem("other_rules", message % listed)


def _other_names(acta: Reading, names: Names) -> list[str]:
    """The names in an acta that are not its match's.

    Names may be spelled another way, but sides that are crossed would give the match to its loser.
    """
    given = {side: acta.details[side] for side in Side if acta.details.get(side)}
    others = {side: name for side, name in given.items() if pair_key(name) != pair_key(names[side])}
    if any(pair_key(name) == pair_key(names[side.rival]) for side, name in others.items()):
        message = _("That acta has the pairs the other way round. In this match A is %(a)s and B is %(b)s.")
        raise Problem("crossed_sides", message % {"a": names[Side.A], "b": names[Side.B]})
    return list(others.values())


def _take_version(sheet: Sheet, version: int) -> None:
    """Puts the sheet under the acta's version of the rules, so that it gives the same result here."""
    if sheet.length and sheet.rules_version != version:
        message = _("That acta is of version %(given)s of the rules, and this match's sheet began under %(wanted)s.")
        raise Problem("other_rules", message % {"given": version, "wanted": sheet.rules_version})
    sheet.rules_version = version
    sheet.save(update_fields=["rules_version"])


def _note_agreement(sheet: Sheet, text: str, scorer: Scorer) -> None:
    if len(text) > MAX_LINE:
        raise Problem("too_long", _("An entry holds at most %(limit)s characters.") % {"limit": MAX_LINE})
    if text and not (sheet.length or sheet.agreed_at):
        agree(sheet, {}, text, scorer)
