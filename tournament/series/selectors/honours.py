"""Reads a series' roll of honour: its champions year by year, who has most titles, and who won most in a row."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from django.utils.functional import cached_property

from tournament.models import Tournament
from tournament.series.selectors.counts import CountedEdition, SeriesEntry
from tournament.series.selectors.naming import Name, SeriesReader

MAX_HOLDERS = 5
MAX_RUNNERS_UP = 1  # a shared second place is left to the tournament's page

Places = tuple[int, ...]  # among the finished editions, the oldest first


class Year(NamedTuple):
    tournament: Tournament
    winners: list[tuple[Name, str, bool]]  # as `SeriesReader.honours` gives them
    runners_up: list[Name]


class Holder(NamedTuple):
    """Stands for those who hold a record together: players who won all of it side by side, or a pair, or a club."""

    names: list[Name]
    titles: int
    seasons: list[str]


class RollOfHonour:
    def __init__(self, reader: SeriesReader) -> None:
        self.reader = reader
        self.editions = [each for each in reader.count.editions.values() if each.edition.is_finished]
        self._champions = [each.champion for each in self.editions]

    def years(self, editions: Iterable[CountedEdition]) -> list[Year]:
        return [Year(each.tournament, self.reader.honours(each), self._runners_up(each)) for each in editions]

    @property
    def reigning(self) -> Year | None:
        return next(iter(self.years([each for each in self.editions if each.champion][-1:])), None)

    @property
    def most_titles(self) -> list[Holder]:
        return self._holders(self._titles.items())

    @property
    def longest_runs(self) -> list[Holder]:
        """Returns the titles won in successive tournaments. Any that had no single champion is passed over."""
        order = {place: turn for turn, place in enumerate(at for at, each in enumerate(self._champions) if each)}
        return self._holders((who, run) for who, places in self._titles.items() for run in _runs(places, order))

    @property
    def clubs(self) -> list[Holder]:
        won = defaultdict(list)
        for place, entry in enumerate(self._champions):
            if entry and entry.club:
                won[entry.club].append(place)
        best = sorted(won.items(), key=lambda each: (-len(each[1]), -each[1][-1]))[:MAX_HOLDERS]
        return [Holder([self.reader.club(club)], len(places), self._seasons(places)) for club, places in best]

    @cached_property
    def _titles(self) -> dict[Hashable, Places]:
        """Returns the editions that each player won. A pair whose players are not known stands for them."""
        won: dict[Hashable, Places] = defaultdict(tuple)
        for place, entry in enumerate(self._champions):
            for who in (entry.players or [entry.pair]) if entry else ():
                if who not in self.reader.hidden:
                    won[who] += (place,)
        return won

    def _holders(self, records: Iterable[tuple[Hashable, Places]]) -> list[Holder]:
        """Returns the best records, the latest first among equals. One title is no record."""
        sharing: dict[Places, list[Hashable]] = defaultdict(list)
        for who, places in records:
            if len(places) > 1:
                sharing[places].append(who)
        best = sorted(sharing, key=lambda places: (-len(places), -places[-1]))[:MAX_HOLDERS]
        return [
            Holder(
                [self._name(who, self._champions[places[-1]]) for who in sharing[places]],
                len(places),
                self._seasons(places),
            )
            for places in best
        ]

    def _name(self, who: Hashable, entry: SeriesEntry | None) -> Name:
        assert entry
        return self.reader.player(who) if isinstance(who, int) else self.reader.pair(entry)

    def _seasons(self, places: Sequence[int]) -> list[str]:
        return list(dict.fromkeys(self.editions[place].tournament.season for place in places))

    def _runners_up(self, edition: CountedEdition) -> list[Name]:
        second = [each for each in edition.entries.values() if each.typed.place == 2]
        return [self.reader.pair(each) for each in second if edition.champion and len(second) <= MAX_RUNNERS_UP]


def _runs(places: Places, order: dict[int, int]) -> Iterator[Places]:
    for _gap, run in groupby(enumerate(places), lambda each: order[each[1]] - each[0]):
        yield tuple(place for _count, place in run)
