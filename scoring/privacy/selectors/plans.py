"""Works out all that erasing somebody would change. That stores nothing, and takes no lock."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count as counting
from typing import Any, NamedTuple

from django.db.models import Model
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from scoring.privacy.selectors.earlier_names import earlier_names
from scoring.privacy.selectors.editing import Editor, Mention
from scoring.privacy.selectors.people import Person
from scoring.privacy.selectors.texts import (
    Text,
    TournamentTexts,
    strings_in,
    texts_of_series,
    unused_players,
    with_strings,
)
from tournament.models import Entrant, Erasure, Series, Tournament
from tournament.models.privacy import Audience, Holds, fields_holding, no_contact
from tournament.rosters.identities import identity_key, is_called_after, words_of
from tournament.rosters.names import MAX_PAIR_NAME, named_after, renamed_after
from tournament.rosters.private import detail_key, details_in
from tournament.rosters.scrubbing import Scrubber

_LEADS_TO_A_PHONE = re.compile(r"[ ,:(–-]*(?:(?:al?|tel\w*|tlf|m[oóò][vb]il|cel\w*|whatsapp)\b[ .:]*)?", re.IGNORECASE)


class OfferedMention(NamedTuple):
    mention: Mention
    event: Tournament | Series
    text: Text


class Edits:
    """Holds what an editor makes of the texts of a tournament or a series."""

    def __init__(self, event: Tournament | Series, texts: Iterable[Text], editor: Editor) -> None:
        self.event, self.editor = event, editor
        self.ticks_found: set[str] = set()
        self._edited = [(text, self._edit(text)) for text in texts]
        self.changes = [(text, new) for text, new in self._edited if new != text.value]

    def offers(self) -> Iterator[OfferedMention]:
        seen = set()
        for text, new in self._edited:
            for string in strings_in(new):
                if string not in seen:
                    seen.add(string)
                    yield from (OfferedMention(each, self.event, text) for each in self.editor.mentions_in(string))

    def _edit(self, text: Text) -> Any:
        may_be_a_name = text.field in _fields_for_names(text.model)

        def edit(string: str) -> str:
            new, ticks = self.editor.edited(string, may_be_a_name=may_be_a_name)
            self.ticks_found.update(ticks)
            return new

        return with_strings(text.value, edit)


class TournamentPlan:
    def __init__(self, reading: TournamentTexts, person: Person, editor: Editor) -> None:
        """Plans one tournament's changes.

        `editor` has what is known from all tournaments, or is that of an earlier plan for this one.
        """
        self.reading, self.tournament, self.person, self.stand_in = reading, reading.tournament, person, editor.stand_in
        self.pairs: dict[int, dict[str, Any]] = {}  # the new values, by entrant
        self.lineups: dict[int, dict[str, Any]] = {}  # by slot
        self.own: list[Entrant] = []  # as they are now
        self.namesakes: list[tuple[int, str]] = []
        self._keys = set(map(identity_key, person.names))
        self._full_names = {name: self.stand_in for name in person.names if " " in name}
        self._in_full = Scrubber(self._full_names)
        self._replacements = dict.fromkeys(person.names, self.stand_in)
        self._others: set[str] = set()
        for entrant in reading.entrants:
            self._erase_from(entrant)
        own_editor = replace(editor, replacements=self._replacements, others=frozenset(self._others))
        self.edits = Edits(self.tournament, reading.texts, editor if own_editor == editor else own_editor)

    @property
    def changes_anything(self) -> bool:
        return bool(self.pairs or self.edits.changes)

    def _erase_from(self, entrant: Entrant) -> None:
        names, name = self.reading.names_in(entrant), entrant.name
        alike = [each for each in names if identity_key(each) in self._keys]
        changes = {each: self.stand_in for each in alike if self.person.is_them(entrant.pk, each)}
        self.namesakes += [(entrant.pk, each) for each in alike if each not in changes]
        if changes or (not alike and any(self._in_full.found_in(name))):
            self._replacements |= changes
            name = self._renamed(name, entrant.known_players, changes)
            listed = {field: _changed(getattr(entrant, field), changes) for field in ("players", "substitutes")}
            self.pairs[entrant.pk] = {"name": name, **listed}
            if changes or (name != entrant.name and not entrant.players):
                self.own.append(entrant)
                self.pairs[entrant.pk] |= no_contact(Entrant)
            for slot, lineup in self.reading.lineups.get(entrant.pk, {}).items():
                was_called = lineup["name"] and self._renamed(lineup["name"], lineup["players"], changes)
                self.lineups[slot] = lineup | {"name": was_called, "players": _changed(lineup["players"], changes)}
        self._others.update((each for each in names if each not in changes and each != entrant.name), [name])

    def _renamed(self, name: str, players: list[str], changes: dict[str, str]) -> str:
        """Returns a pair's new name.

        The old one may have the person in short, as "Pep" or "Soler-Roig" for "Pep Soler".
        """
        partners = [player for player in players if player not in changes]
        going = {old: new for old, new in changes.items() if old in players or old == name or " " in old}
        new = renamed_after(name, players, changes) or Scrubber(self._full_names | going, partners)(name)
        left = words_of(new) - set().union(*map(words_of, [*partners, self.stand_in]))
        if not changes.keys().isdisjoint(players) and any(is_called_after(" ".join(left), old) for old in changes):
            new = named_after(_changed(players, changes))
        if new != name:
            self._replacements[name] = new[:MAX_PAIR_NAME]
        return new[:MAX_PAIR_NAME]


class ErasurePlan:
    def __init__(
        self, person: Person, ticked: Collection[str] = (), stand_in: str = "", details: Iterable[str] = ()
    ) -> None:
        self.ticked = frozenset(ticked)
        self._erasures = Erasure.objects.count()
        readings = [TournamentTexts(each) for each in tournaments_to_search(person)]
        self.earlier = earlier_names(person, readings)
        self.person = person = replace(person, names=[*person.names, *self.earlier.sure])
        self.stand_in = stand_in or (_free_stand_in(person, readings) if person.names else person.name)
        in_full = frozenset(name for name in self.earlier.likely if " " in name)
        words = frozenset().union(*map(words_of, {*person.names, *self.earlier.likely} - in_full))
        known = frozenset([*details, *(each for reading in readings for each in _details_of(person, reading))])
        self._editor = Editor(self.stand_in, {}, words, known, frozenset(), self.ticked, in_full)
        self.tournaments = [TournamentPlan(each, person, self._editor) for each in readings]
        self.of_series = self._edits_of_series()

    @property
    def details(self) -> frozenset[str]:
        return self._editor.details

    @property
    def edits(self) -> list[Edits]:
        return [*(each.edits for each in self.tournaments), *self.of_series]

    @cached_property
    def offers(self) -> list[OfferedMention]:
        """Returns the mentions that are not ticked, each where it is first found. Earlier names come first."""
        found: dict[str, OfferedMention] = {}
        for edits in self.edits:
            for offer in edits.offers():
                found.setdefault(offer.mention.id, offer)
        return sorted(found.values(), key=lambda offer: not offer.mention.is_an_earlier_name)

    def catch_up(self, tournaments: Iterable[Tournament]) -> None:
        """Reads again those that were written to meanwhile. Give it the tournaments as they are under their locks."""
        earlier = {each.tournament.pk: each for each in self.tournaments}
        logs_have_changed = Erasure.objects.count() != self._erasures
        self.tournaments = []
        for tournament in tournaments:
            plan = earlier.get(tournament.pk)
            if plan is None or plan.tournament.revision != tournament.revision:
                reading = TournamentTexts(tournament, plan.reading if plan and not logs_have_changed else None)
                plan = TournamentPlan(reading, self.person, plan.edits.editor if plan else self._editor)
            self.tournaments.append(plan)

    def _edits_of_series(self) -> list[Edits]:
        if self.person.series is None:
            return []
        others = frozenset().union(*(each.edits.editor.others for each in self.tournaments))
        editor = replace(self._editor, replacements=dict.fromkeys(self.person.names, self.stand_in), others=others)
        earlier = set(map(identity_key, [*self.person.names, *self.earlier.likely]))
        rows = (text for text in unused_players(self.person) if identity_key(text.value) in earlier)
        return [Edits(self.person.series, [*texts_of_series(self.person.series), *rows], editor)]


def tournaments_to_search(person: Person) -> list[Tournament]:
    """Returns them as they are now, in the order in which they are locked."""
    found = Tournament.objects.filter(pk__in=[each.pk for each in person.tournaments])
    return list((found | person.series.tournaments.all() if person.series else found).order_by("pk"))


def _free_stand_in(person: Person, readings: list[TournamentTexts]) -> str:
    taken = {identity_key(name) for each in readings for entrant in each.entrants for name in each.names_in(entrant)}
    taken.update(person.count.people.players.by_key if person.count else ())
    names = (_("Anonymous %(number)s") % {"number": number} for number in counting(1))
    return next(name for name in names if identity_key(name) not in taken)


def _details_of(person: Person, reading: TournamentTexts) -> Iterator[str]:
    """Yields their pairs' private details, and any that a text gives straight after their full name."""
    for entrant in reading.entrants:
        if any(person.is_them(entrant.pk, name) for name in reading.names_in(entrant)):
            stored = (getattr(entrant, field) for field in fields_holding(Entrant, Holds.CONTACT))
            yield from (detail_key(each.text) for text in stored for each in details_in(text))
    full_names = Scrubber({name: "" for name in person.names if " " in name})
    for string in {string for text in reading.texts for string in strings_in(text.value)}:
        for (_start, end), _new in full_names.found_in(string):
            following = (each for each in details_in(string) if each.start >= end)
            yield from (
                detail_key(each.text) for each in following if _LEADS_TO_A_PHONE.fullmatch(string, end, each.start)
            )


@cache
def _fields_for_names(model: type[Model]) -> list[str]:
    """Returns those where the program copies a name whole: a sheet's pairs, who signed, and the audit trail."""
    return [*fields_holding(model, Holds.TEXT, audience=Audience.PRIVATE), *fields_holding(model, Holds.NAMES)]


def _changed(names: Iterable[str], changes: dict[str, str]) -> list[str]:
    return [changes.get(name, name) for name in names]
