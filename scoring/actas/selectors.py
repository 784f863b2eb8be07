"""Compares an acta with its match's sheet: whether it belongs there, and where the two part."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules_engine.acta import entries_in_force, read_acta
from rules_engine.entries import Entry, folded
from rules_engine.games import GAMES
from rules_engine.match import State
from rules_engine.options import Rules
from rules_engine.sides import Side
from rules_engine.words import Names
from scoring.models import MAX_ENTRIES
from scoring.sheets.selectors.sheets import SheetReading, read_match
from tournament.core.errors import Conflict, Problem, Stale
from tournament.core.words.games import refusal_message
from tournament.models import Match
from tournament.rosters.names import pair_key


@dataclass(frozen=True, slots=True)
class Acta:
    """Holds an acta that the rules accept, with at least one entry."""

    details: dict[str, str]
    state: State


@dataclass(frozen=True, slots=True)
class Comparison:
    acta: Acta
    reading: SheetReading
    shared: int  # how many entries both begin with
    only_on_the_sheet: list[Entry]
    only_in_the_acta: list[Entry]
    strangers: list[str]  # the acta's names that are not those of the match's pairs

    @property
    def differs(self) -> bool:
        return bool(self.only_on_the_sheet)

    @property
    def is_same(self) -> bool:
        return not (self.only_on_the_sheet or self.only_in_the_acta)


def replayed(text: str) -> Acta:
    acta = read_acta(text)
    if acta.refusal:
        reason = refusal_message(acta.refusal, {side: acta.details.get(side) or side.value for side in Side})
        raise Problem(acta.refusal.code, _("Line %(line)s: %(message)s") % {"line": acta.line, "message": reason})
    if not (acta.state and acta.state.entry):
        raise Problem("empty_acta", _("That acta has no entries."))
    if len(entries_in_force(acta.state)) > MAX_ENTRIES:
        raise Problem("too_many_entries", _("A match holds at most %(limit)s entries.") % {"limit": MAX_ENTRIES})
    return Acta(acta.details, acta.state)


def compare(match: Match, acta: Acta) -> Comparison:
    """Raises `Problem` if the acta cannot be this match's."""
    reading = open_to_an_acta(match)
    _check_rules(acta.state.rules, reading.state.rules)
    _check_version(acta.state.rules.version, reading)
    strangers = _other_names(acta, reading.names)
    _check_not_of_other_pairs(match, strangers, reading.names)
    written, brought = entries_in_force(reading.state), entries_in_force(acta.state)
    shared = _shared_start(written, brought)
    return Comparison(acta, reading, shared, written[shared:], brought[shared:], strangers)


def open_to_an_acta(match: Match) -> SheetReading:
    """Returns the match's sheet as it is now, or raises `Conflict` if no acta can go on it."""
    current = match.tournament.matches.filter(pk=match.pk).first()
    if current is None:
        raise Stale(_("That match is no longer in the draw, so nothing was saved."))
    reading = read_match(current)
    summary = reading.summary
    if reading.is_given_up:
        raise Conflict("withdrawn", _("A pair has withdrawn, so this match is a walkover."))
    if not summary or summary.is_draft or not (summary.is_playable or summary.is_done):
        raise Conflict("not_ready", _("That match cannot be scored until both of its pairs are known."))
    return reading


def _shared_start(written: list[Entry], brought: list[Entry]) -> int:
    """Counts the first entries that both have.

    A stated "= N" is only a check on an entry, so it makes no difference.
    """
    for count, (one, other) in enumerate(zip(written, brought, strict=False)):
        if replace(one, stated=None) != replace(other, stated=None):
            return count
    return min(len(written), len(brought))


def _check_rules(given: Rules, wanted: Rules) -> None:
    if given.game != wanted.game:
        games = {"given": GAMES[given.game].title, "wanted": GAMES[wanted.game].title}
        raise Problem("other_game", _("That acta is of %(given)s, and this match is of %(wanted)s.") % games)
    if differing := [name for name in wanted.options if folded(given[name]) != folded(wanted[name])]:
        message = _(
            "That acta is played with “%(given)s”, and this match with “%(wanted)s”. "
            "Change the acta's headers, or the match's rules."
        )
        listed = {
            key: ", ".join(f"{name}: {rules[name]}" for name in differing)
            for key, rules in (("given", given), ("wanted", wanted))
        }
        raise Problem("other_rules", message % listed)


def _check_version(given: int, reading: SheetReading) -> None:
    if reading.sheet.length and reading.sheet.rules_version != given:
        message = _("That acta is of version %(given)s of the rules, and this match's sheet began under %(wanted)s.")
        raise Problem("other_rules", message % {"given": given, "wanted": reading.sheet.rules_version})


def _other_names(acta: Acta, names: Names) -> list[str]:
    """Returns the names in an acta that are not its match's.

    Names may be spelled another way, but sides that are crossed would give the match to its loser.
    """
    given = {side: acta.details[side] for side in Side if acta.details.get(side)}
    others = {side: name for side, name in given.items() if pair_key(name) != pair_key(names[side])}
    if any(pair_key(name) == pair_key(names[side.rival]) for side, name in others.items()):
        message = _("That acta has the pairs the other way round. In this match A is %(a)s and B is %(b)s.")
        raise Problem("crossed_sides", message % {"a": names[Side.A], "b": names[Side.B]})
    return list(others.values())


def _check_not_of_other_pairs(match: Match, strangers: list[str], names: Names) -> None:
    """Refuses an acta that names another pair of the tournament.

    That is no misspelling: the acta is another match's, or from before a reseating.
    """
    if not strangers:
        return
    entrants = match.tournament.entrants
    seated = entrants.filter(pk__in=match.slots.values("entrant")).values_list("name", flat=True)
    others = set(map(pair_key, entrants.values_list("name", flat=True))) - set(map(pair_key, seated))
    if named := [name for name in strangers if pair_key(name) in others]:
        message = _(
            "That acta names %(names)s, and this match is %(a)s – %(b)s. "
            "It is another match's, or this one has been seated anew."
        )
        raise Conflict("other_pairs", message % {"names": " – ".join(named), "a": names[Side.A], "b": names[Side.B]})
