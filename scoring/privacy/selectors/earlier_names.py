"""Finds the names that somebody had, or may have had, before they were corrected."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scoring.models import Sheet
from scoring.privacy.selectors.people import Person
from scoring.privacy.selectors.texts import TournamentTexts, strings_in, unused_players
from tournament.models import AuditEvent
from tournament.models.erasure import MAX_WORDS_IN_A_NAME
from tournament.rosters.identities import identity_key
from tournament.rosters.names import is_respelling, people_in

_BETWEEN_NAMES = re.compile(r"[,:·(]| – ")


class EarlierNames(NamedTuple):
    sure: list[str]
    likely: list[str]  # each may as well be another person's, whose place they took


def earlier_names(person: Person, readings: Sequence[TournamentTexts]) -> EarlierNames:
    own = person.names or [person.name]
    listed = {name for each in readings for entrant in each.entrants for name in each.names_in(entrant)}
    typed_over = [found for each in readings for found in _typed_over(person, each)]
    taken = set(map(identity_key, [*listed, *own]))
    sure = {name for name, is_sure in typed_over if is_sure and identity_key(name) not in taken}
    # A stand-in is only like other stand-ins.
    gone = {name for name in _recorded(person, readings) if identity_key(name) not in taken} if person.names else ()
    likely = {name for name, _is_sure in typed_over} | {name for name in gone if _is_like(name, own)}
    theirs = set(map(identity_key, [*own, *sure]))
    return EarlierNames(sorted(sure), sorted(name for name in likely if identity_key(name) not in theirs))


def _typed_over(person: Person, reading: TournamentTexts) -> Iterator[tuple[str, bool]]:
    """Yields each name that led to theirs in one tournament, and whether every step was known to be a correction."""
    keys = set(map(identity_key, person.names or [person.name]))
    alike = ((pair.pk, name) for pair in reading.entrants for name in reading.names_in(pair))
    are_them = {person.is_them(pk, name) for pk, name in alike if identity_key(name) in keys}
    found = dict.fromkeys(keys, are_them == {True})
    events = reading.tournament.events.filter(action__in=("player_corrected", "player_retyped")).order_by("-pk")
    for action, details in events.values_list("action", "details"):
        old, new = (str(details.get(key, "")) for key in ("one", "other"))  # an imported file may hold anything
        if old and identity_key(new) in found:
            is_sure = found[identity_key(new)] and action == "player_corrected"
            yield old, found.setdefault(identity_key(old), is_sure)


def _recorded(person: Person, readings: Sequence[TournamentTexts]) -> set[str]:
    """Returns whatever may be a name in the copies that no correction reaches."""
    texts = (text for each in readings for text in each.texts if text.model in (AuditEvent, Sheet))
    strings = {string for text in texts for string in strings_in(text.value)}
    pieces = {piece for string in strings for piece in _BETWEEN_NAMES.split(string)}
    return {name for piece in pieces for name in people_in(piece)} | {text.value for text in unused_players(person)}


def _is_like(name: str, own: Sequence[str]) -> bool:
    """Returns false for one word, and for a text that has their name whole: those are found as any other text is."""
    if not 1 < len(name.split()) <= MAX_WORDS_IN_A_NAME or any(
        identity_key(each) in identity_key(name) for each in own
    ):
        return False
    return any(is_respelling(name, each) for each in own)
