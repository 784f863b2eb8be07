"""Works out what a player's or a club's page says."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from tournament.formats.form import RecentForm
from tournament.formats.ratings import START, Who
from tournament.models import Tournament
from tournament.rosters.names import search_key, sort_key
from tournament.series.selectors.counts import SeriesEntry
from tournament.series.selectors.naming import Name, SeriesReader, ShownMatch

COMPANIES = {"partners": gettext_lazy("Partners"), "rivals": gettext_lazy("Head to head with rivals")}
MAX_OTHERS = 10
MAX_MATCHES = 10
MAX_CHART_POINTS = 200
LEFT, RIGHT, TOP, BOTTOM = 36, 312, 10, 130  # in a picture of 320 by 150


class Appearance(NamedTuple):
    tournament: Tournament
    pair: Name
    place: int | None
    is_title: bool
    wins: int
    losses: int


class HeadToHead(NamedTuple):
    name: Name
    wins: int
    losses: int


class Company(NamedTuple):
    heading: StrOrPromise
    tallies: list[HeadToHead]
    more: str  # the address of them all, if these are not
    total: int


class Standing(NamedTuple):
    pk: int
    name: Name
    played: int
    wins: int
    rating: int
    is_provisional: bool


@dataclass(frozen=True, slots=True)
class RatingChart:
    points: str
    marks: list[tuple[int, int]]  # a rating, and its height


def standing_of(reader: SeriesReader, pk: int) -> Standing:
    ratings = reader.count.ratings
    steps = ratings.steps(pk)
    wins = steps[-1].wins if steps else 0
    return Standing(pk, reader.player(pk), len(steps), wins, ratings.rating(pk), ratings.is_provisional(pk))


def by_rating(reader: SeriesReader, query: str = "") -> list[int]:
    """Returns the players' ids by rating. Provisional ratings come after the rest."""
    ratings, rows = reader.count.ratings, reader.count.people.players.rows
    wanted = search_key(query).replace(",", " ").split()
    found = (pk for pk in reader.players if reader.count.player_names.has_words(pk, wanted))
    return sorted(found, key=lambda pk: (ratings.is_provisional(pk), -ratings.rating(pk), rows[pk].key, pk))


def appearances(
    reader: SeriesReader, entries: Iterable[SeriesEntry], player: int | None = None
) -> Iterator[Appearance]:
    """Yields each pair's place and record or, for one `player`, the record of the matches that they played in it."""
    own = Counter((step.played.entrants[step.side], step.won) for step in reader.count.ratings.steps(player or 0))
    for entry in entries:
        edition, entrant = reader.count.editions[entry.tournament], entry.typed.entrant
        records = own if player else edition.records
        played = records[entrant, True], records[entrant, False]
        record = entry.typed.record if edition.tournament.is_historical else played
        yield Appearance(edition.tournament, reader.pair(entry), entry.typed.place, edition.champion is entry, *record)


class Career:
    def __init__(self, reader: SeriesReader, player: int) -> None:
        self.reader, self.player = reader, player
        self.standing = standing_of(reader, player)
        self.steps = reader.count.ratings.steps(player)
        self.form = RecentForm([step.won for step in self.steps])
        self.entries = reader.count.entries_of(player)[::-1]

    @property
    def losses(self) -> int:
        return self.standing.played - self.standing.wins

    @cached_property
    def appearances(self) -> list[Appearance]:
        return list(appearances(self.reader, self.entries, self.player))

    @property
    def titles(self) -> list[Appearance]:
        return [each for each in self.appearances if each.is_title]

    @property
    def clubs(self) -> list[Name]:
        return [self.reader.club(club) for club in dict.fromkeys(entry.club for entry in self.entries) if club]

    @property
    def partners(self) -> list[HeadToHead]:
        return self._tallies((who, step.won) for step in self.steps for who in step.played.teams[step.side])

    @property
    def rivals(self) -> list[HeadToHead]:
        return self._tallies((who, step.won) for step in self.steps for who in step.played.teams[1 - step.side])

    @property
    def companies(self) -> list[Company]:
        """Returns the most frequent partners and rivals."""
        address = self.standing.name.address
        return [
            Company(
                heading, tallies[:MAX_OTHERS], f"{address}{kind}/" if len(tallies) > MAX_OTHERS else "", len(tallies)
            )
            for kind, heading in COMPANIES.items()
            if (tallies := self.tallies(kind))
        ]

    def tallies(self, kind: str) -> list[HeadToHead]:
        return self.partners if kind == "partners" else self.rivals

    @property
    def latest(self) -> list[ShownMatch]:
        return [self.reader.match(step.played, step.side) for step in self.steps[: -MAX_MATCHES - 1 : -1]]

    @property
    def chart(self) -> RatingChart | None:
        ratings = [START, *(step.rating for step in self.steps)]
        ratings = ratings[:: -1 - len(ratings) // MAX_CHART_POINTS][::-1]  # the last is always among them
        if len(ratings) < 2:
            return None
        low, high = min(ratings) // 50 * 50, max(ratings) // 50 * 50 + 50

        def height(rating: int) -> int:
            return BOTTOM - (BOTTOM - TOP) * (rating - low) // (high - low)

        across = (LEFT + (RIGHT - LEFT) * place // (len(ratings) - 1) for place in range(len(ratings)))
        points = " ".join(f"{x},{height(rating)}" for x, rating in zip(across, ratings, strict=True))
        return RatingChart(points, [(mark, height(mark)) for mark in (low, (low + high) // 2, high)])

    def _tallies(self, outcomes: Iterable[tuple[Who, bool]]) -> list[HeadToHead]:
        counts = Counter(each for each in outcomes if each[0] != self.player and each[0] in self.reader.players)
        most = Counter(who for who, _won in counts.elements() if isinstance(who, int)).most_common()
        return [HeadToHead(self.reader.player(who), counts[who, True], counts[who, False]) for who, _times in most]


class ClubHistory:
    def __init__(self, reader: SeriesReader, club: int) -> None:
        self.reader, self.name = reader, reader.club(club)
        editions = list(reader.count.editions.values())[::-1]
        self.entries = [entry for each in editions for entry in each.by_club.get(club, ())]
        self.titles = list(
            appearances(reader, (each.champion for each in editions if each.champion and each.champion.club == club))
        )

    @property
    def record(self) -> list[int]:
        editions = self.reader.count.editions
        return [
            sum(editions[each.tournament].records[each.typed.entrant, won] for each in self.entries)
            for won in (True, False)
        ]

    @property
    def players(self) -> list[Name]:
        members = {pk for entry in self.entries for pk in entry.players} - self.reader.hidden
        return sorted(map(self.reader.player, members), key=lambda name: sort_key(name.text))
