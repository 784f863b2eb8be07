"""Works out how long each format would take, for a number of pairs, tables and hours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from math import ceil
from typing import Any

from tournament.formats.double_elimination import plan_double_elimination
from tournament.formats.groups import plan_groups
from tournament.formats.knockout import plan_knockout
from tournament.formats.rehearsal import Length, rehearse
from tournament.formats.swiss import usual_rounds

MIN_FOR_SECOND_CHANCE = 3
MIN_FOR_CONSOLATION = 4
MIN_FOR_LIVES = 6
MIN_FOR_GROUPS = 6
MIN_FOR_SWISS = 6
MIN_FOR_SWISS_KNOCKOUT = 8
MAX_LEAGUE_PAIRS = 32
USUAL_GROUP = 4
ADVANCE_FROM_GROUP = 2

MIN_SWISS_ROUNDS = 3
MIN_TIME_LIMIT, MAX_TIME_LIMIT = 10, 600
CHANGEOVER = 5  # minutes to finish the last hand and seat the next round; also the step of a time limit
LEAST_SHARE, MOST_SHARE = 0.75, 1.5  # of a match's usual minutes, for its time limit

StageSettings = dict[str, Any]


class Shape(StrEnum):
    KNOCKOUT = "knockout"
    KNOCKOUT_CONSOLATION = "knockout_consolation"
    DOUBLE_ELIMINATION = "double_elimination"
    LIVES = "lives"
    LEAGUE = "league"
    GROUPS_KNOCKOUT = "groups_knockout"
    SWISS = "swiss"
    SWISS_KNOCKOUT = "swiss_knockout"


@dataclass(frozen=True, slots=True)
class Advice:
    shape: Shape
    matches: int
    fewest: int  # matches that any one pair is sure to play
    sittings: int
    minutes: int
    fits: bool
    stages: list[StageSettings]
    time_limit: int | None = None  # only where the format is cut to fit
    games_to_win: int | None = None  # only where its matches are shortened too


_Option = tuple[Shape, Length, int, list[StageSettings]]


def advise(pairs: int, tables: int, match_minutes: int, hours: float, groups: Sequence[int] = ()) -> list[Advice]:
    """Returns the formats that make sense for this many pairs, in the order of `Shape`.

    `groups` has the sizes of those that the pairs' list gives, in which a league is played.
    """
    if pairs < 2 or tables < 1 or match_minutes < 1:
        raise ValueError("advice needs two pairs, a table and a match length")
    options = [
        *_eliminations(pairs, tables),
        *_all_play_all(pairs, tables, groups),
        *_swiss(pairs, tables, usual_rounds(pairs)),
    ]
    advice = []
    for shape, length, fewest, stages in options:
        minutes = length.sittings * match_minutes
        advice.append(Advice(shape, length.matches, fewest, length.sittings, minutes, minutes / 60 <= hours, stages))
    return advice


def cut_to_fit(as_usual: list[Advice], pairs: int, tables: int, hours: float, games_to_win: int) -> Advice | None:
    """Returns the format that gives each pair most matches, by a time limit, shorter matches or fewer Swiss rounds.

    It returns None unless that is more than any of `as_usual` that fits. Their matches are to `games_to_win`.
    """
    a_game = as_usual[0].minutes / as_usual[0].sittings / _games_in_a_match(games_to_win)
    options = [(each.shape, Length(each.matches, each.sittings), each.fewest, each.stages) for each in as_usual]
    for rounds in range(usual_rounds(pairs) - 1, MIN_SWISS_ROUNDS - 1, -1):
        options += _swiss(pairs, tables, rounds)
    found = []
    for (shape, length, fewest, stages), games in product(options, range(games_to_win, 0, -1)):
        usual = a_game * _games_in_a_match(games)
        room = min(hours * 60 / length.sittings - CHANGEOVER, max(usual * MOST_SHARE, MIN_TIME_LIMIT), MAX_TIME_LIMIT)
        limit = int(room // CHANGEOVER) * CHANGEOVER
        if limit >= max(usual * LEAST_SHARE, MIN_TIME_LIMIT):
            shorter = games if games < games_to_win else None
            terms: StageSettings = {"minutes": limit} | ({"options": {"games_to_win": str(games)}} if shorter else {})
            minutes, timed = length.sittings * (limit + CHANGEOVER), [each | terms for each in stages]
            found.append(Advice(shape, length.matches, fewest, length.sittings, minutes, True, timed, limit, shorter))
    best = max(found, key=lambda each: (each.fewest, each.games_to_win or games_to_win, each.time_limit), default=None)
    return best if best and all(best.fewest > each.fewest for each in as_usual if each.fits) else None


def _games_in_a_match(games_to_win: int) -> float:
    """Returns the mean of the shortest match and the longest."""
    return (3 * games_to_win - 1) / 2


def _eliminations(pairs: int, tables: int) -> Iterator[_Option]:
    yield Shape.KNOCKOUT, _knockout(pairs, tables), 1, [{"format": "knockout"}]
    if pairs >= MIN_FOR_CONSOLATION:
        length = rehearse(plan_knockout(pairs), pairs, tables, consolation=True)
        consolation: StageSettings = {"format": "knockout", "role": "consolation", "draw": "random"}
        yield Shape.KNOCKOUT_CONSOLATION, length, 2, [{"format": "knockout"}, consolation]
    if pairs >= MIN_FOR_SECOND_CHANCE:
        length = rehearse(plan_double_elimination(pairs), pairs, tables)
        yield Shape.DOUBLE_ELIMINATION, length, 2, [{"format": "double_elimination", "second_final": True}]
    if pairs >= MIN_FOR_LIVES:
        yield Shape.LIVES, _two_lives(pairs, tables), 2, [{"format": "lives"}]


def _two_lives(pairs: int, tables: int) -> Length:
    """Returns a usual length: the lot decides the real one. Pairs with one life and with two lose equally often."""
    length, left, unbeaten = Length(0, 0), pairs, pairs
    while left > 1:
        matches = left // 2
        first_losses = int(matches * unbeaten / left + 0.5)
        length += Length(matches, ceil(matches / tables))
        left, unbeaten = left - (matches - first_losses), unbeaten - first_losses
    return length


def _all_play_all(pairs: int, tables: int, given: Sequence[int]) -> Iterator[_Option]:
    if len(given) > 1 and sum(given) == pairs:
        matches, rounds = sum(size * (size - 1) // 2 for size in given), max(size - 1 + size % 2 for size in given)
        length = Length(matches, max(rounds, ceil(matches / tables)))
        yield Shape.LEAGUE, length, min(given) - 1, [{"format": "groups", "groups": 1}]
    elif MIN_FOR_SECOND_CHANCE <= pairs <= MAX_LEAGUE_PAIRS:
        yield Shape.LEAGUE, rehearse(plan_groups(pairs), pairs, tables), pairs - 1, [{"format": "groups", "groups": 1}]
    if pairs >= MIN_FOR_GROUPS:
        groups = max(2, (pairs + 1) // USUAL_GROUP)
        length = rehearse(plan_groups(pairs, groups), pairs, tables) + _knockout(ADVANCE_FROM_GROUP * groups, tables)
        first: StageSettings = {"format": "groups", "groups": groups, "advance": ADVANCE_FROM_GROUP}
        yield Shape.GROUPS_KNOCKOUT, length, pairs // groups - 1, [first, {"format": "knockout"}]


def _swiss(pairs: int, tables: int, rounds: int) -> Iterator[_Option]:
    # A round is paired only when the one before has ended.
    length = Length(rounds * (pairs // 2), rounds * ceil(pairs // 2 / tables))
    fewest = rounds - pairs % 2
    if pairs >= MIN_FOR_SWISS:
        yield Shape.SWISS, length, fewest, [{"format": "swiss", "rounds": rounds}]
    if pairs >= MIN_FOR_SWISS_KNOCKOUT:
        advance = 4 if pairs < 24 else 8 if pairs < 64 else 16
        first: StageSettings = {"format": "swiss", "rounds": rounds, "advance": advance}
        yield Shape.SWISS_KNOCKOUT, length + _knockout(advance, tables), fewest, [first, {"format": "knockout"}]


def _knockout(pairs: int, tables: int) -> Length:
    return rehearse(plan_knockout(pairs), pairs, tables)
