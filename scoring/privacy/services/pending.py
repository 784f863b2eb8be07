"""Erases again, in a restored database or a tournament that is brought back, everybody who was erased meanwhile."""

from dataclasses import replace
from datetime import datetime

from scoring.privacy.selectors.people import Person
from scoring.privacy.selectors.plans import ErasurePlan, tournaments_to_search
from scoring.privacy.selectors.texts import TournamentTexts, strings_in
from scoring.privacy.services.erasure import erase
from tournament.models import Erasure, Series, Tournament
from tournament.models.erasure import runs_of_words, stamp_of
from tournament.rosters.private import detail_key, details_in
from tournament.series.selectors.counts import SeriesCount
from tournament.series.services.counting import count_of

ACTOR = "Tanteo"


def apply_pending_erasures() -> None:
    for record in Erasure.objects.filter(is_pending=True):
        series = next((each for each in Series.objects.all() if stamp_of(each) == record.series), None)
        erase(_plan_of(record, series, record.searched_among(Tournament.objects.all())), ACTOR, record)


def erase_again_in(tournament: Tournament, since: datetime) -> None:
    """Erases from a tournament that was brought back whoever has been erased since from another copy of it."""
    for record in Erasure.objects.filter(created_at__gte=since, is_pending=False):
        if record.searched_among([tournament]):
            record.tournaments = [*record.tournaments, stamp_of(tournament)]
            erase(_plan_of(record, None, [tournament]), ACTOR, record)


def _plan_of(record: Erasure, series: Series | None, tournaments: list[Tournament]) -> ErasurePlan:
    """Plans an erasure again.

    The record has only digests, so the names are those that the database itself still holds.
    """
    count = count_of(series, private_too=True) if series else None

    def is_them(entrant: int, name: str) -> bool:
        return record.digest(name) in record.names and [entrant, record.digest(name)] not in record.namesakes

    person = Person(record.stand_in, [], is_them, tournaments, count)
    readings = [TournamentTexts(each) for each in tournaments_to_search(person)]
    listed = [(entrant.pk, name) for each in readings for entrant in each.entrants for name in each.names_in(entrant)]
    strings = {string for each in readings for text in each.texts for string in strings_in(text.value)}
    candidates = {name for _entrant, name in listed}.union(*map(runs_of_words, strings))
    candidates.update(row.name for row in (count.people.players.rows.values() if count else ()))
    details = {detail_key(each.text) for string in strings for each in details_in(string)}
    names = sorted(each for each in candidates if record.digest(each) in record.names and any(map(str.isalpha, each)))
    person = replace(person, names=names, player=_row_of(record, count, listed) if count else None)
    details = {each for each in details if record.digest(each) in record.names}
    return ErasurePlan(person, record.mentions, record.stand_in, details)


def _row_of(record: Erasure, count: SeriesCount, listed: list[tuple[int, str]]) -> int | None:
    """Returns their row in the series, unless it is also that of a namesake, who was told apart only later."""
    register = count.people.players
    alike = [(entrant, name) for entrant, name in listed if record.digest(name) in record.names]
    spared = [(entrant, name) for entrant, name in alike if [entrant, record.digest(name)] in record.namesakes]
    rows = [count.people.player(*each) for each in alike if each not in spared]
    rows += [
        row.pk for row in register.by_key.values() if record.digest(row.key) in record.names and not row.merged_into
    ]
    others = {None, *(count.people.player(*each) for each in spared)}
    return next((row for row in rows if row not in others), None)
