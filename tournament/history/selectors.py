"""Compares past editions that were read from a sheet with what a series already has."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from tournament.core.staleness import fingerprint
from tournament.core.words.games import games_titles
from tournament.models import Entrant, Series, Tournament
from tournament.rosters.history import RECORD_COLUMNS, FinalPlace, PastEdition
from tournament.rosters.identities import identity_key, likely_doubles, words_of
from tournament.rosters.names import pair_key, search_key
from tournament.series.selectors.counts import SeriesCount
from tournament.series.selectors.people import People

MAX_SUGGESTIONS = 4
RECORD_TITLES = {
    "league_points": _("League points"),
    "played": _("Played"),
    "wins": _("Won"),
    "losses": _("Lost"),
    "games_won": _("Games won"),
    "games_lost": _("Games lost"),
    "points_for": _("Points for"),
    "points_against": _("Points against"),
}


class EditionStatus(StrEnum):
    NEW = "new"
    SAME = "same"  # it is stored already
    DIFFERS = "differs"  # it is stored with other places, which it replaces only if it is ticked
    PLAYED_HERE = "played_here"  # the season has a tournament with matches, so it is added only if it is ticked


class PlannedEdition(NamedTuple):
    edition: PastEdition
    name: str
    status: EditionStatus
    stored: Tournament | None

    @property
    def needs_a_tick(self) -> bool:
        return self.status in (EditionStatus.DIFFERS, EditionStatus.PLAYED_HERE)


class PlayerMatch(NamedTuple):
    name: str
    is_known: bool
    suggestions: list[str]  # known players, or fuller names in the same sheet, who may be this one


@dataclass(frozen=True, slots=True)
class HistoryPlan:
    editions: list[PlannedEdition]

    @property
    def stamp(self) -> str:
        """Returns what changes with the sheet, and with anything stored that it would replace."""
        return fingerprint(
            [(each.edition, each.status, each.stored and each.stored.outline_revision) for each in self.editions]
        )

    def to_store(self, ticked: Collection[int]) -> list[PlannedEdition]:
        """Returns the new editions, and those others whose first line is ticked."""
        return [
            each
            for each in self.editions
            if each.status is EditionStatus.NEW or (each.needs_a_tick and each.edition.line in ticked)
        ]


def plan_history(series: Series, editions: Sequence[PastEdition]) -> HistoryPlan:
    in_season: dict[str, list[Tournament]] = {}
    for tournament in series.tournaments.order_by("pk"):
        in_season.setdefault(search_key(tournament.season), []).append(tournament)
    stored: dict[int, list[Entrant]] = {}
    for entrant in Entrant.objects.filter(tournament__series=series, tournament__is_historical=True):
        stored.setdefault(entrant.tournament_id, []).append(entrant)
    people, planned = People(series), []
    for edition in editions:
        name = f"{(edition.title or series.name)[: 119 - len(edition.season)]} {edition.season}"
        own = in_season.get(search_key(edition.season), [])
        alike = [each for each in own if search_key(edition.title) in search_key(each.name)]
        alike.sort(key=lambda each: (search_key(each.name) != search_key(name), not each.is_historical))
        same = (each for each in own if _has_all(stored.get(each.pk, []), edition, people))
        if found := next((each for each in same if each in alike or len(own) == 1), None):
            status = EditionStatus.SAME
        elif found := next(iter(alike), None):
            status = EditionStatus.DIFFERS if found.is_historical else EditionStatus.PLAYED_HERE
        else:
            status = EditionStatus.NEW
        planned.append(PlannedEdition(edition, name, status, found))
    return HistoryPlan(planned)


def _has_all(entrants: Sequence[Entrant], edition: PastEdition, people: People) -> bool:
    """Returns whether a stored edition says all that a sheet does. It may say more."""
    return all(
        any(
            entrant.final_place == place.place
            and place.record.items() <= entrant.final_record.items()
            and is_same_pair(entrant, place, people)
            for entrant in entrants
        )
        for place in edition.places
    )


def is_same_pair(entrant: Entrant, place: FinalPlace, people: People) -> bool:
    if pair_key(entrant.name) == pair_key(place.pair.name):
        return True
    theirs = {people.players.named(name) for name in place.pair.players}
    return len(theirs) == 2 and theirs == set(people.all_of(entrant.pk, entrant.players))


def match_players(editions: Sequence[PastEdition], count: SeriesCount) -> list[PlayerMatch]:
    """Returns each player of a sheet once, with those who may be the same person."""
    people = count.people
    known = dict.fromkeys(
        count.player_names[pk] for pk in sorted(count.players) if people.players.rows[pk].can_be_typed
    )
    read = {identity_key(name): name for each in editions for place in each.places for name in place.pair.players}
    names = dict(enumerate(dict.fromkeys([*read.values(), *known])))
    alike: dict[str, list[str]] = {name: [] for name in read.values()}
    for one, other in likely_doubles(names):
        alike.get(names[one], []).append(names[other])
        alike.get(names[other], []).append(names[one])
    with_word: dict[str, list[str]] = {}
    for name in names.values():
        for word in words_of(name):
            with_word.setdefault(word, []).append(name)
    matches = []
    for key, name in read.items():
        is_known, words = people.players.keyed(key) is not None, words_of(name)
        fuller = with_word[next(iter(words))] if len(words) == 1 else []
        found = (each for each in (*alike[name], *fuller) if each in known or len(each) > len(name))
        others = [each for each in dict.fromkeys(found) if identity_key(each) != key]
        matches.append(PlayerMatch(name, is_known, [] if is_known else others[:MAX_SUGGESTIONS]))
    return matches


def with_players_as(edition: PastEdition, same_as: Mapping[str, str]) -> PastEdition:
    """Returns the edition with some players under other names. Each pair's own name stays as it was written."""
    names = {identity_key(name): other for name, other in same_as.items() if other}

    def renamed(place: FinalPlace) -> FinalPlace:
        players = tuple(names.get(identity_key(name), name) for name in place.pair.players)
        return replace(place, pair=replace(place.pair, players=players))

    return replace(edition, places=tuple(map(renamed, edition.places)))


class FinalTable(NamedTuple):
    columns: list[str]  # those of the `RECORD_COLUMNS` that any pair has
    entrants: list[Entrant]
    game: str

    @property
    def titles(self) -> list[str]:
        of_the_game = dict(zip(("games_won", "games_lost"), games_titles(self.game), strict=True))
        return [of_the_game.get(column) or str(RECORD_TITLES[column]) for column in self.columns]

    @property
    def rows(self) -> list[tuple[Entrant, list[int | None]]]:
        return [(each, [each.final_record.get(column) for column in self.columns]) for each in self.entrants]


def final_table(tournament: Tournament) -> FinalTable:
    """Returns a historical tournament's pairs by place, with those that have none at the foot."""
    entrants = sorted(
        tournament.entrants.filter(status=Entrant.Status.ENTERED),
        key=lambda each: (each.final_place is None, each.final_place or 0, each.number),
    )
    columns = [name for name in RECORD_COLUMNS if any(name in each.final_record for each in entrants)]
    return FinalTable(columns, entrants, tournament.game)
