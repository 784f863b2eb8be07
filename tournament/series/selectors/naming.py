"""Shows a count as one reader may see it.

Every name on a series' pages comes from here, so a hidden one cannot slip out.
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from tournament.formats.ratings import Played, Who
from tournament.formats.season import Total
from tournament.models import Tournament
from tournament.rosters.identities import is_called_after
from tournament.rosters.names import two_people_in
from tournament.rosters.scrubbing import Scrubber
from tournament.series.selectors.counts import CountedEdition, SeriesCount, SeriesEntry
from tournament.series.selectors.rankings import By, latest_entries, ranking_of


class Name(NamedTuple):
    text: str
    address: str = ""
    players: tuple["Name", ...] = ()  # of a pair

    @property
    def is_its_players(self) -> bool:
        """Returns whether a pair is called just by its players, who need not be said twice."""
        return bool(self.players) and [*two_people_in(self.text)] == [each.text for each in self.players]

    def __str__(self) -> str:
        return self.text


class ShownMatch(NamedTuple):
    played: Played
    tournament: Tournament
    sides: list[tuple[Name, int, bool]]  # each with its games, and whether it won


class SeriesReader:
    def __init__(self, count: SeriesCount, *, sees_all: bool = False, is_owner: bool = False) -> None:
        self.count, self.series, self.sees_all, self.is_owner = count, count.series, sees_all, is_owner
        self.base = count.series.get_absolute_url() + ("all/" if sees_all else "")
        self.hidden = set() if sees_all else count.people.players.hidden

    @cached_property
    def players(self) -> set[int]:
        return self.count.players - self.hidden

    @property
    def has_questions(self) -> bool:
        """Returns whether its organizer has yet to say if a name in two pairs is one person."""
        return self.is_owner and any(each.in_two_pairs for each in self.count.editions.values())

    def player(self, pk: int) -> Name:
        if pk in self.hidden:
            return Name(_("Hidden player"))
        return Name(self.count.player_names[pk], f"{self.base}players/{pk}/")

    def club(self, pk: int) -> Name:
        return Name(self.count.club_names[pk], f"{self.base}clubs/{pk}/")

    def tournament(self, pk: int) -> Tournament:
        return self.count.editions[pk].tournament

    def pair(self, entry: SeriesEntry, team: Iterable[Who] | None = None) -> Name:
        """Returns a pair's name, or its players' if that would give away one who is hidden."""
        players = tuple(self.player(who) for who in (entry.players if team is None else team) if isinstance(who, int))
        if self.hidden and (masked := self._masked(entry, players)):
            return Name(masked, "", players)
        return Name(
            entry.typed.name,
            f"{self.tournament(entry.tournament).get_absolute_url()}pairs/{entry.typed.number}/",
            players,
        )

    def honours(self, edition: CountedEdition) -> list[tuple[Name, str, bool]]:
        """Returns the champion and each group's winner: the pair, any group, and whether it is a lower division's."""
        winners = edition.group_winners or ([(edition.champion, "")] if edition.champion else [])
        return [(self.pair(entry), group, edition.champion not in (None, entry)) for entry, group in winners]

    def match(self, played: Played, first: int = 0) -> ShownMatch:
        sides = [
            (self.pair(self.count.entry(played, side), played.teams[side]), played.games[side], side == played.winner)
            for side in (first, 1 - first)
        ]
        return ShownMatch(played, self.tournament(played.tournament), sides)

    def ranking(self, season: str, by: By) -> list[Total]:
        """Returns a season's ranking. A hidden player leaves a gap in the ranks."""
        rows = ranking_of(self.count, season, by)
        return [row for row in rows if row.who not in self.hidden] if by is By.PLAYER and self.hidden else rows

    def named(self, rows: Iterable[Total], season: str, by: By) -> list[tuple[Total, Name]]:
        if by is By.PAIR:
            entries = latest_entries(self.count, season)
            return [(row, self.pair(entries[row.who])) for row in rows]
        name = self.player if by is By.PLAYER else self.club
        return [(row, name(row.who)) for row in rows if isinstance(row.who, int)]

    def _masked(self, entry: SeriesEntry, players: tuple[Name, ...]) -> str:
        """Returns what stands for a pair's name, if that has part of a hidden member's name or the whole of any hidden
        player's.
        """
        members, name = self.count.editions[entry.tournament].by_player, entry.typed.name
        if any(is_called_after(name, text) for text, pk in self._hidden_names if entry in members.get(pk, ())):
            return " / ".join(map(str, players))
        masked = name if entry.players else self._hide(name)
        return "" if masked == name else masked

    @cached_property
    def _hidden_names(self) -> list[tuple[str, int]]:
        register = self.count.people.players
        return [(row.name, root) for row in register.rows.values() if (root := register.root(row.pk)) in self.hidden]

    @cached_property
    def _hide(self) -> Scrubber:
        return Scrubber({name: _("Hidden player") for name, _pk in self._hidden_names})
