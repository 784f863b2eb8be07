"""Finds the phones and home venues in a copy's public texts. They go out only if the organizer ticks them."""

import re
from collections.abc import Collection
from typing import NamedTuple

from scoring.privacy.selectors.texts import Text, TournamentTexts, strings_in
from tournament.core.words.masks import Mask
from tournament.models import Entrant, Round, Series, Tournament
from tournament.models.privacy import Audience, Holds, fields_holding
from tournament.pages.publishing.selectors.contents import tournaments_in
from tournament.pages.publishing.selectors.publication import EVERYTHING, Event
from tournament.rosters.private import details_in

_NEVER_IN_A_COPY = ("contact", "announcement")


class Details(NamedTuple):
    phones: list[str]  # with e-mail addresses and documents, as they are written
    venues: list[str]

    def without(self, kept: Collection[str]) -> "Details":
        if EVERYTHING in kept:
            return Details([], [])
        return Details(*([each for each in listed if each not in kept] for listed in self))

    @property
    def mask(self) -> Mask | None:
        """Takes the phones out of any text. A venue is left out where it is shown, since a pair may be called so."""
        longest_first = "|".join(map(re.escape, sorted(self.phones, key=len, reverse=True)))
        pattern = re.compile(rf"(?<!\d)(?:{longest_first})(?!\d)")
        return (lambda text: pattern.sub("…", text)) if self.phones else None


def details_of(event: Event) -> Details:
    strings: list[str] = []
    venues: list[str] = []
    for tournament in tournaments_in(event):
        reading = TournamentTexts(tournament)
        entered = [each for each in reading.entrants if each.status == Entrant.Status.ENTERED]
        applicants = {each.pk for each in reading.entrants} - {each.pk for each in entered}
        texts = [
            each for each in reading.texts if _is_shown(each) and not (each.model is Entrant and each.pk in applicants)
        ]
        strings += [name for each in entered for name in (each.name, *reading.names_in(each))]
        strings += [string for text in texts for string in strings_in(text.value)]
        of_rounds = {text.value for text in texts if (text.model, text.field) == (Round, "venue")}
        texts = [text for text in texts if not (text.field == "was_venue" and text.value in of_rounds)]
        homes = (text.value for text in texts if text.field in fields_holding(text.model, Holds.VENUE))
        venues += [each for each in homes if each != tournament.venue]
    if isinstance(event, Series):
        strings += [event.name]
    phones = (each.text for string in dict.fromkeys(strings) for each in details_in(string))
    return Details(list(dict.fromkeys(phones)), list(dict.fromkeys(venues)))


def _is_shown(text: Text) -> bool:
    typed = fields_holding(text.model, Holds.TEXT, Holds.VENUE, Holds.NAMES, audience=Audience.PUBLIC)
    return text.field in typed and not (text.model is Tournament and text.field in _NEVER_IN_A_COPY)
