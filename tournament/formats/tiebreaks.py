"""Defines results, the records that they add up to, and the criteria that compare those."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Tiebreak(StrEnum):
    LEAGUE_POINTS = "league_points"
    WINS = "wins"
    GAMES_WON = "games_won"
    GAME_DIFFERENCE = "game_difference"
    POINT_DIFFERENCE = "point_difference"
    POINTS_FOR = "points_for"
    SWEEPS = "sweeps"
    HEAD_TO_HEAD = "head_to_head"
    BUCHHOLZ = "buchholz"


GROUP_TIEBREAKS = (
    Tiebreak.WINS,
    Tiebreak.HEAD_TO_HEAD,
    Tiebreak.GAME_DIFFERENCE,
    Tiebreak.POINT_DIFFERENCE,
    Tiebreak.POINTS_FOR,
)
SWISS_TIEBREAKS = (Tiebreak.WINS, Tiebreak.BUCHHOLZ, Tiebreak.GAME_DIFFERENCE, Tiebreak.POINT_DIFFERENCE)
PLAY_ALL_TIEBREAKS = (Tiebreak.GAMES_WON, Tiebreak.WINS, Tiebreak.GAME_DIFFERENCE, Tiebreak.SWEEPS)
HEAD_TO_HEAD_TIEBREAKS = (
    Tiebreak.LEAGUE_POINTS,
    Tiebreak.WINS,
    Tiebreak.GAME_DIFFERENCE,
    Tiebreak.POINT_DIFFERENCE,
    Tiebreak.POINTS_FOR,
)


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one takes four times as long to make
class Result:
    """Holds the result of a match that has ended."""

    a: int
    b: int | None  # none in a Swiss bye
    winner: int | None  # none if neither pair came: both lose
    games: tuple[int, int] = (0, 0)
    points: tuple[int, int] = (0, 0)
    games_forfeited: int = 0  # by each pair, if neither came
    is_walkover: bool = False
    points_forfeited: tuple[int, int] = (0, 0)  # for and against each pair, if neither came
    league_points: tuple[int, int] = (0, 0)


class Change(NamedTuple):
    """Holds the wins, games and league points that the organizer adds to a pair's, or takes from them."""

    entrant: int
    wins: int = 0
    games_won: int = 0
    league_points: int = 0


@dataclass(slots=True)
class Record:
    played: int = 0
    wins: int = 0
    games_won: int = 0
    games_lost: int = 0
    points_for: int = 0
    points_against: int = 0
    sweeps: int = 0
    buchholz: int = 0
    wins_added: int = 0  # the part of `wins` that no match gave
    league_points: int = 0

    @property
    def losses(self) -> int:
        return self.played - self.wins + self.wins_added

    @property
    def game_difference(self) -> int:
        return self.games_won - self.games_lost

    @property
    def point_difference(self) -> int:
        return self.points_for - self.points_against


def without_head_to_head(tiebreaks: Iterable[Tiebreak]) -> list[Tiebreak]:
    return [criterion for criterion in tiebreaks if criterion is not Tiebreak.HEAD_TO_HEAD]


def walkover(winner: int, loser: int | None, games: int) -> Result:
    """Returns a win with its games and no points. With no loser it is a Swiss bye."""
    return Result(winner, loser, winner, (games, 0), is_walkover=True)


def tally(results: Sequence[Result], changes: Iterable[Change] = ()) -> defaultdict[int, Record]:
    """Returns each pair's record. Both sides are written out, since a call for each would take a third of the time."""
    records: defaultdict[int, Record] = defaultdict(Record)
    met = []
    for result in results:
        (games_a, games_b), (points_a, points_b) = result.games, result.points
        a, b = records[result.a], Record() if result.b is None else records[result.b]
        a.played += 1
        b.played += 1
        a.games_won += games_a
        b.games_won += games_b
        a.games_lost += games_b
        b.games_lost += games_a
        if points_a or points_b:
            a.points_for += points_a
            b.points_for += points_b
            a.points_against += points_b
            b.points_against += points_a
        if result.winner is not None:
            winner, conceded = (a, games_b) if result.winner == result.a else (b, games_a)
            winner.wins += 1
            winner.sweeps += not conceded
        elif result.b is not None:
            for record in (a, b):
                record.games_lost += result.games_forfeited
                record.points_for += result.points_forfeited[0]
                record.points_against += result.points_forfeited[1]
        if result.league_points != (0, 0):
            a.league_points += result.league_points[0]
            b.league_points += result.league_points[1]
        met.append((a, b))
    for a, b in met:
        a.buchholz += b.wins
        b.buchholz += a.wins
    for change in changes:  # last, so that one pair's penalty costs its opponents no Buchholz
        record = records[change.entrant]
        record.wins += change.wins
        record.wins_added += change.wins
        record.games_won += change.games_won
        record.league_points += change.league_points
    return records
