"""Counts a series as it stands: who took part in what, and the ratings that follow."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any, TypeVar, cast

from django.utils.functional import cached_property

from tournament.formats.ratings import Played, Ratings, Team
from tournament.matches.words import group_name
from tournament.models import Series, Tournament
from tournament.rosters.identities import identity_key
from tournament.series.selectors.editions import Edition, TypedPair
from tournament.series.selectors.people import People, Register, team_of
from tournament.series.selectors.seasons import in_order, season_starts
from tournament.series.selectors.spellings import Spellings

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class SeriesEntry:
    """Holds a pair in one tournament."""

    typed: TypedPair
    tournament: int
    players: tuple[int, ...]
    club: int | None
    team: Team

    @property
    def pair(self) -> Hashable:
        """Returns a key that is the same in any tournament that the same two players enter."""
        return frozenset(self.team)


class CountedEdition:
    """Holds an edition, with each name given to its player or club."""

    def __init__(self, tournament: Tournament, edition: Edition, people: People) -> None:
        self.tournament, self.edition = tournament, edition
        self.entries = {pair.entrant: self._entry(pair, people) for pair in edition.pairs}
        self.by_player: dict[int, list[SeriesEntry]] = {}  # stand-ins too
        for entry in self.entries.values():
            for player in entry.players:
                self.by_player.setdefault(player, []).append(entry)
        listed_twice = {player: list(entries) for player, entries in self.by_player.items() if len(entries) > 1}
        # Those of whom nobody has said that they really are in two pairs.
        self.in_two_pairs = {pk: own for pk, own in listed_twice.items() if not _is_decided(pk, own, people)}
        self.days = [(day, list(matches)) for day, matches in groupby(self._played(people), lambda each: each.day)]

    @property
    def champion(self) -> SeriesEntry | None:
        return self.entries.get(self.edition.champion or 0)

    @property
    def group_winners(self) -> list[tuple[SeriesEntry, str]]:
        """Returns each group's winner, with the group's name, where the last stage had several."""
        winners = (each for each in self.edition.group_winners if each[0] in self.entries)
        return [(self.entries[entrant], group_name(number, given)) for entrant, number, given in winners]

    @cached_property
    def spellings(self) -> list[str]:
        return list(dict.fromkeys(self.edition.names()))

    @cached_property
    def records(self) -> Counter[tuple[int, bool]]:
        """Returns how many matches each entrant has won, and lost."""
        sides = ((match, side) for match in self.edition.matches for side in (0, 1))
        return Counter((match.entrants[side], side == match.winner) for match, side in sides)

    @cached_property
    def by_club(self) -> dict[int, list[SeriesEntry]]:
        found = defaultdict(list)
        for entry in self.entries.values():
            if entry.club:
                found[entry.club].append(entry)
        return dict(found)

    def _entry(self, pair: TypedPair, people: People) -> SeriesEntry:
        players = people.all_of(pair.entrant, pair.players)
        club = people.clubs.named(pair.club) if pair.club else None
        return SeriesEntry(pair, self.tournament.pk, players, club, team_of(players, pair.name))

    def _played(self, people: People) -> Iterator[Played]:
        """Yields the matches to rate.

        A match between two names that were merged says nothing of anybody, until the merge is undone.
        """
        for match in self.edition.matches:
            if all(entrant in self.entries for entrant in match.entrants):
                a, b = (
                    self._team(self.entries[pk], names, people)
                    for pk, names in zip(match.entrants, match.lineups, strict=True)
                )
                if set(a).isdisjoint(b):
                    yield Played(match.match, self.tournament.pk, match.day, match.entrants, (a, b), *match[4:])

    def _team(self, entry: SeriesEntry, lineup: Sequence[str], people: People) -> Team:
        if not lineup:
            return entry.team
        players = people.all_of(entry.typed.entrant, lineup)
        for player in players:
            if entry not in self.by_player.setdefault(player, []):
                self.by_player[player].append(entry)
        return team_of(players, entry.typed.name)


class SeriesCount:
    """Holds a counted series. It never changes once it is made, so every thread can read it."""

    def __init__(
        self, series: Series, people: People, editions: Sequence[CountedEdition], earlier: "SeriesCount | None"
    ) -> None:
        self.series, self.people = series, people
        by_tournament = {each.tournament: each for each in editions}
        first_days = {each.tournament: each.edition.first_day for each in editions}
        self.season_starts = season_starts(first_days)
        self.editions = {each.pk: by_tournament[each] for each in in_order(first_days)}  # oldest first
        played = _in_order_of_play(list(self.editions.values()))
        self.ratings: Ratings = Ratings(played, earlier.ratings if earlier else None)
        self._worked_out: dict[Hashable, tuple[Hashable, Any]] = earlier._worked_out if earlier else {}

    def once(self, name: Hashable, basis: Hashable, work_out: Callable[[], Value]) -> Value:
        """Keeps a value while its basis is the same, from one count of the series to the next, and goes with them."""
        kept = self._worked_out.get(name)
        if kept is None or kept[0] != basis:
            kept = self._worked_out[name] = basis, work_out()
        return cast(Value, kept[1])

    @cached_property
    def player_names(self) -> Spellings:
        return self._spellings(self.people.players, lambda each: each.spellings)

    @cached_property
    def club_names(self) -> Spellings:
        return self._spellings(self.people.clubs, lambda each: dict.fromkeys(pair.club for pair in each.edition.pairs))

    def _spellings(self, register: Register, typed: Callable[[CountedEdition], Iterable[str]]) -> Spellings:
        """Returns how names are written. Each tournament counts once for a spelling."""

        def names(*, is_public: bool) -> list[str]:
            own = (each for each in self.editions.values() if each.tournament.is_on_lists == is_public)
            return [name for each in own for name in typed(each)]

        return Spellings(register, names(is_public=True), names(is_public=False))

    @cached_property
    def players(self) -> set[int]:
        return set().union(*(each.by_player for each in self.editions.values()))

    @cached_property
    def clubs(self) -> set[int]:
        return set().union(*(each.by_club for each in self.editions.values()))

    @cached_property
    def seasons(self) -> list[str]:
        """Returns the seasons with a finished tournament, the latest first."""
        finished = (each.tournament.season for each in reversed(self.editions.values()) if each.edition.is_finished)
        return list(dict.fromkeys(finished))

    def entries_of(self, player: int) -> list[SeriesEntry]:
        return [entry for each in self.editions.values() for entry in each.by_player.get(player, ())]

    def entry(self, played: Played, side: int) -> SeriesEntry:
        return self.editions[played.tournament].entries[played.entrants[side]]


def _is_decided(player: int, entries: Sequence[SeriesEntry], people: People) -> bool:
    """Returns whether each of these pairs has the player by a split."""
    return all(
        any(
            (each.typed.entrant, identity_key(name)) in people.splits
            and people.player(each.typed.entrant, name) == player
            for name in each.typed.players
        )
        for each in entries
    )


def _in_order_of_play(editions: Sequence[CountedEdition]) -> list[Played]:
    seasons = {season: place for place, season in enumerate(each.tournament.season for each in editions)}
    days: list[tuple[int, date, list[Played]]] = [
        (seasons[each.tournament.season], day, matches) for each in editions for day, matches in each.days
    ]
    return [match for *_when, matches in sorted(days, key=lambda each: each[:2]) for match in matches]
