"""A series at one moment: who took part in what, and the ratings that follow."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.utils.functional import cached_property

from tournament.formats.ratings import Played, Ratings, Team
from tournament.models import Series, Tournament
from tournament.rosters.names import sort_key
from tournament.series.selectors.editions import Edition, TypedPair
from tournament.series.selectors.people import People, team_of


@dataclass(frozen=True, slots=True)
class Entry:
    """A pair in one tournament."""

    typed: TypedPair
    tournament: int
    players: tuple[int, ...]
    club: int | None
    team: Team

    @property
    def pair(self) -> Hashable:
        """The same in any tournament that the same two enter."""
        return frozenset(self.team)


class Counted:
    """An edition, with each name given to its player or club."""

    def __init__(self, tournament: Tournament, edition: Edition, people: People) -> None:
        self.tournament, self.edition = tournament, edition
        self.entries = {pair.entrant: self._entry(pair, people) for pair in edition.pairs}
        self.by_player: dict[int, list[Entry]] = {}  # stand-ins too
        for entry in self.entries.values():
            for player in entry.players:
                self.by_player.setdefault(player, []).append(entry)
        self.days = [(day, list(matches)) for day, matches in groupby(self._played(people), lambda each: each.day)]

    @property
    def champion(self) -> Entry | None:
        return self.entries.get(self.edition.champion or 0)

    @cached_property
    def records(self) -> Counter[tuple[int, bool]]:
        """How many matches each entrant has won, and lost."""
        sides = ((match, side) for match in self.edition.matches for side in (0, 1))
        return Counter((match.entrants[side], side == match.winner) for match, side in sides)

    @cached_property
    def by_club(self) -> dict[int, list[Entry]]:
        found = defaultdict(list)
        for entry in self.entries.values():
            if entry.club:
                found[entry.club].append(entry)
        return dict(found)

    def _entry(self, pair: TypedPair, people: People) -> Entry:
        players = people.all_of(pair.entrant, pair.players)
        club = people.clubs.named(pair.club) if pair.club else None
        return Entry(pair, self.tournament.pk, players, club, team_of(players, pair.name))

    def _played(self, people: People) -> Iterator[Played]:
        """A match with one player on both sides says nothing of anybody, until the two are told apart."""
        for match in self.edition.matches:
            if all(entrant in self.entries for entrant in match.entrants):
                a, b = (
                    self._team(self.entries[pk], names, people)
                    for pk, names in zip(match.entrants, match.lineups, strict=True)
                )
                if set(a).isdisjoint(b):
                    yield Played(match.match, self.tournament.pk, match.day, match.entrants, (a, b), *match[4:])

    def _team(self, entry: Entry, lineup: Sequence[str], people: People) -> Team:
        if not lineup:
            return entry.team
        players = people.all_of(entry.typed.entrant, lineup)
        for player in players:
            if entry not in self.by_player.setdefault(player, []):
                self.by_player[player].append(entry)
        return team_of(players, entry.typed.name)


class Count:
    """Never changed once made, so every thread can read it."""

    def __init__(self, series: Series, people: People, editions: Sequence[Counted], earlier: "Count | None") -> None:
        self.series, self.people = series, people
        self.editions = {each.tournament.pk: each for each in editions}  # oldest first
        self.ratings: Ratings = Ratings(_in_order_of_play(editions), earlier.ratings if earlier else None)

    @cached_property
    def players(self) -> set[int]:
        return set().union(*(each.by_player for each in self.editions.values()))

    @cached_property
    def clubs(self) -> set[int]:
        return set().union(*(each.by_club for each in self.editions.values()))

    @cached_property
    def seasons(self) -> list[str]:
        """Those with a finished tournament, the latest first."""
        finished = (each.tournament.season for each in reversed(self.editions.values()) if each.edition.is_finished)
        return list(dict.fromkeys(finished))

    def entries_of(self, player: int) -> list[Entry]:
        return [entry for each in self.editions.values() for entry in each.by_player.get(player, ())]

    def entry(self, played: Played, side: int) -> Entry:
        return self.editions[played.tournament].entries[played.entrants[side]]


def in_order(tournaments: Sequence[Tournament]) -> list[Tournament]:
    """By season, so that an old one which is typed in late takes its place."""
    return sorted(tournaments, key=lambda each: (sort_key(each.season), each.starts_at or each.created_at, each.pk))


def _in_order_of_play(editions: Sequence[Counted]) -> list[Played]:
    seasons = {season: place for place, season in enumerate(each.tournament.season for each in editions)}
    days: list[tuple[int, date, list[Played]]] = [
        (seasons[each.tournament.season], day, matches) for each in editions for day, matches in each.days
    ]
    return [match for *_when, matches in sorted(days, key=lambda each: each[:2]) for match in matches]
