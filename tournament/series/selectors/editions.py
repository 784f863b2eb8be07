"""Reads all that a series needs of one tournament, with its names as they were typed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Min
from django.utils import timezone

from rules_engine.state import Ending
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import listed_matches, with_seats
from tournament.matches.selectors.weeks import with_dates
from tournament.models import Entrant, Tournament
from tournament.rosters.identities import identity_key
from tournament.rosters.names import two_people_in
from tournament.stages.selectors.progress import Progress, Step


class TypedPair(NamedTuple):
    entrant: int
    number: int
    name: str
    club: str
    players: Sequence[str]
    place: int | None  # once its tournament has finished
    record: tuple[int, int] = (0, 0)  # its wins and losses, as a historical tournament's table gives them


class TypedMatch(NamedTuple):
    match: int
    day: date
    entrants: tuple[int, int]
    lineups: tuple[Sequence[str], Sequence[str]]  # empty where it was the pair's own players
    winner: int
    games: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Edition:
    pairs: list[TypedPair]
    matches: list[TypedMatch]  # those that were played, in order
    has_begun: bool
    is_finished: bool
    champion: int | None
    group_winners: list[tuple[int, int, str]]  # each an entrant, with its group's number and given name
    first_day: date | None  # if it or any match has a date
    pairs_by_name: dict[str, list[TypedPair]]  # by the key of each name that they list or have fielded
    namesakes_met: dict[str, set[frozenset[int]]]  # by a name's key, the entrants that had it on both sides of a match

    def names(self) -> Iterator[str]:
        for pair in self.pairs:
            yield from pair.players
        for match in self.matches:
            yield from (*match.lineups[0], *match.lineups[1])


def players_named(name: str, players: Sequence[str]) -> Sequence[str]:
    """Returns a pair's players. "Ana / Luis" is two people. "Caída y Limpia" is not, so such a name is only offered."""
    return [player for player in players if player] or (two_people_in(name) if "/" in name else ())


def read_edition(tournament: Tournament) -> Edition:
    progress = Progress(tournament)
    has_begun = bool(progress.published) or tournament.is_historical
    is_finished = has_begun and progress.next_step.step is Step.FINISHED
    ranked = [each for each in progress.ranking if not each.member.is_annulled] if is_finished else []
    places = {each.member.entrant_id: each.rank for each in ranked}
    entered = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    pairs = [
        TypedPair(pk, number, name, club, players_named(name, players), places.get(pk), _won_and_lost(record))
        for pk, number, name, club, players, record in entered.values_list(
            "pk", "number", "name", "club", "players", "final_record"
        )
    ]
    champion = progress.champion.entrant_id if progress.champion else None
    winners = [(each.entrant_id, each.group, each.group_given) for each in progress.group_winners if is_finished]
    matches = _played(tournament)
    by_name = _pairs_by_name(pairs, matches)
    met = _namesakes_met(tournament, by_name)
    return Edition(pairs, matches, has_begun, is_finished, champion, winners, first_day_of(tournament), by_name, met)


def first_day_of(tournament: Tournament) -> date | None:
    first = with_dates(listed_matches(tournament)).aggregate(first=Min("due"))["first"] or tournament.starts_at
    return timezone.localdate(first, tournament.zone) if first else None


def _won_and_lost(record: dict[str, int]) -> tuple[int, int]:
    wins = record.get("wins", 0)
    return wins, record.get("losses", max(0, record.get("played", 0) - wins) if "wins" in record else 0)


def _pairs_by_name(pairs: Sequence[TypedPair], matches: Sequence[TypedMatch]) -> dict[str, list[TypedPair]]:
    names = {pair.entrant: set(pair.players) for pair in pairs}
    for match in matches:
        for entrant, lineup in zip(match.entrants, match.lineups, strict=True):
            names.get(entrant, set()).update(lineup)
    found = defaultdict(list)
    for pair in pairs:
        for key in set(map(identity_key, names[pair.entrant])) - {""}:
            found[key].append(pair)
    return dict(found)


def _namesakes_met(tournament: Tournament, by_name: dict[str, list[TypedPair]]) -> dict[str, set[frozenset[int]]]:
    """Returns, for each shared name, the pairs with it that meet. Walkovers and unplayed matches count too."""
    pairs = {pair.entrant: pair for own in by_name.values() if len(own) > 1 for pair in own}
    among_them = with_seats(listed_matches(tournament)).filter(A__entrant_id__in=pairs, B__entrant_id__in=pairs)
    found = defaultdict(set)
    for a, b, *lineups in among_them.values_list("A__entrant_id", "B__entrant_id", "A__lineup", "B__lineup"):
        one, other = (
            set(map(identity_key, _lineup(lineup) or pairs[entrant].players))
            for entrant, lineup in zip((a, b), lineups, strict=True)
        )
        for key in one & other & by_name.keys():
            found[key].add(frozenset((a, b)))
    return dict(found)


def _played(tournament: Tournament) -> list[TypedMatch]:
    """Returns the played matches, in an order that no correction changes. An undated one follows those before it."""
    ended = listed_matches(tournament).filter(state=State.DONE.value, awaits_confirmation=False).exclude(winner="")
    played = with_seats(with_dates(ended.exclude(ending__in=("", Ending.WALKOVER.value))))
    fields = ("pk", "due", "A__entrant_id", "B__entrant_id", "A__lineup", "B__lineup", "winner", "games_a", "games_b")
    rows = played.order_by("stage__number", "round__number", "number").values_list(*fields)
    zone, latest, matches = tournament.zone, None, []
    first_day = timezone.localdate(tournament.starts_at or tournament.created_at, zone)
    for pk, due, a, b, lineup_a, lineup_b, winner, *games in rows:
        day = timezone.localdate(due, zone) if due else latest or first_day
        latest = max(day, latest or day)
        lineups = _lineup(lineup_a), _lineup(lineup_b)
        matches.append(TypedMatch(pk, day, (a, b), lineups, int(winner == "B"), (games[0], games[1])))
    return sorted(matches, key=lambda match: match.day)


def _lineup(stored: dict[str, Any] | None) -> Sequence[str]:
    return tuple(stored["players"]) if stored else ()
