"""Works out a league from its sheet alone: its pairs, groups, legs and rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from django.utils.translation import gettext as _

from rules_engine.errors import Refusal
from rules_engine.game import Game
from rules_engine.options import Rules
from scoring.pasting.selectors.results import of_one_stage, state_after
from scoring.pasting.selectors.terms import Term, rules_in, says_two_legs, terms_in
from tournament.core.errors import Problem
from tournament.entrants.words import notice_message
from tournament.fixtures.calendar_lines import CalendarLine
from tournament.fixtures.date_text import at_line
from tournament.fixtures.result_text import AGAINST, WrittenResult
from tournament.fixtures.selectors.naming import WITH_NUMBER
from tournament.rosters.checks import checked
from tournament.rosters.names import pair_key, search_key
from tournament.rosters.private import Sieve
from tournament.rosters.roster import Pair, Roster

ALIKE = 86  # of 100
MAX_COMPARED = 1000
RESULTS_TO_JUDGE_BY = 40
SMALLEST_UNNAMED_GROUP = 3

_TEAM_MARK = re.compile(r"[0-9]+|\b(?:[a-d]|i{2,3})$")  # "Pilar A" and "Pilar B" are two pairs

Key = tuple[str, ...]


@dataclass(frozen=True)
class LeagueOutline:
    pairs: list[Pair]
    legs: int
    lines: list[CalendarLine]  # with the pairs by their numbers
    lookalikes: list[tuple[str, str]]  # each spelling with the commoner one that it may mean
    remarks: list[str]
    terms: list[Term]  # which the lines no longer have
    numbers: dict[Key, int]  # by the `pair_key` of each name as it is written


def outline_league(lines: Sequence[CalendarLine], legs: int | None = None, same: Collection[str] = ()) -> LeagueOutline:
    """Returns a sheet's league. `same` has the `lookalikes` that the organizer said are another pair misspelt."""
    terms = terms_in(lines := of_one_stage(lines, None))
    lines = [_with_two_names(replace(line, terms="") if line.terms else line) for line in lines]
    played = [line for line in lines if len(line.pairs) == 2 and not (line.fault or line.remark or line.is_knockout)]
    if not played:
        faults = [at_line(line.line, line.fault) for line in lines if line.fault]
        message = _(
            "No match of a league was found. Each row needs its two pairs. "
            "For a knockout, draw it first, and then paste its sheet under “Fixtures”."
        )
        raise Problem("bad_calendar", faults[0] if faults else message)
    written = Counter(name for line in played for name in line.pairs)
    keys = {name: pair_key(Sieve().public(name) or name) for name in written}  # a phone does not make another pair
    spellings: dict[Key, str] = {}
    for name in sorted(written, key=lambda name: (-written[name], "(" in name)):  # a note in brackets is no better
        spellings.setdefault(keys[name], name)
    lookalikes = list(_lookalikes(played, keys, spellings))
    meant = {keys[name]: keys[other] for name, other in lookalikes if name in same}
    numbers: dict[Key, int] = {}
    number_of = {name: numbers.setdefault(meant.get(key, key), len(numbers) + 1) for name, key in keys.items()}
    ties = [(line, number_of[line.pairs[0]], number_of[line.pairs[1]]) for line in played]
    groups, remarks = _groups(ties)
    first_lines = {number: line.line for line, *both in reversed(ties) for number in both}
    pairs = [
        _pair(spellings[key], number, groups.get(number, ""), first_lines[number], remarks)
        for key, number in numbers.items()
    ]
    checked(Roster(tuple(pairs), ()))
    rounds = _rounds(ties, groups)
    numbered = {
        id(line): replace(line, pairs=(f"#{a}", f"#{b}"), round=line.round or rounds.get(id(line)))
        for line, a, b in ties
    }
    legs = legs or (2 if says_two_legs(terms) else _legs(ties, remarks))
    by_key = {pair_key(name): number for name, number in number_of.items()}
    lines = [numbered.get(id(line), line) for line in lines]
    return LeagueOutline(pairs, legs, lines, lookalikes, remarks, terms, by_key)


def rules_that_fit(game: Game[Any], outline: LeagueOutline) -> tuple[str, dict[str, str]]:
    """Returns the preset and the options that a sheet names, or else the plainest that allow most of its results."""
    for named in rules_in(outline.terms):
        with suppress(Refusal):
            return named[0], {name: game.rules(*named)[name] for name in named[1]}
    results = Counter(line.result for line in outline.lines if line.result).most_common(RESULTS_TO_JUDGE_BY)
    asked = [{option.name: value} for option in game.options if option.asked for value in option.values[1:]]
    presets = sorted(game.presets, key=lambda name: name != game.default_preset)
    best: tuple[str, dict[str, str]] = game.default_preset, {}
    fewest = None
    for options in [{}, {"play_all": "yes"}, *asked]:
        for preset in presets:
            try:
                rules = game.rules(preset, options)
            except Refusal:
                continue
            refused = sum(count for result, count in results if not _is_possible(rules, result))
            if fewest is None or refused < fewest:
                best, fewest = (preset, options), refused
            if not fewest:
                return best
    return best


def _is_possible(rules: Rules, result: WrittenResult) -> bool:
    try:
        return state_after(rules, result).is_over
    except Problem:
        return False


def _with_two_names(line: CalendarLine) -> CalendarLine:
    """Parts a match that is in one cell. One with several dashes is parted later, by the pairs that are known."""
    if len(line.pairs) != 1:
        return line
    text, marks = line.pairs[0], list(AGAINST.finditer(line.pairs[0]))
    marks = [mark for mark in marks if len(mark[0]) > 1] or marks
    names = (text[: marks[0].start()].strip(), text[marks[0].end() :].strip()) if len(marks) == 1 else ()
    return replace(line, pairs=names) if names and all(names) else line


def _pair(name: str, number: int, group: str, line: int, remarks: list[str]) -> Pair:
    namesake = WITH_NUMBER.fullmatch(name)
    sieve = Sieve()
    pair = sieve.pair(Pair(namesake[1] if namesake else name, number=number, group=group, line=line))
    remarks += map(notice_message, sieve.notices(pair))
    return pair if pair.name else replace(pair, name=str(number))


def _lookalikes(
    lines: Sequence[CalendarLine], keys: dict[str, Key], spellings: dict[Key, str]
) -> Iterator[tuple[str, str]]:
    """Yields names that look like a commoner one. Pairs that meet, or that both play in one round, are two."""
    from rapidfuzz import fuzz, process  # noqa: PLC0415 - it would slow every start

    engaged: dict[Key, set[object]] = defaultdict(set)
    for line in lines:
        for name in line.pairs:
            engaged[keys[name]] |= {id(line), *([("round", line.round)] if line.round else [])}
    plain = {key: search_key(name) for key, name in list(spellings.items())[:MAX_COMPARED]}
    commoner: dict[Key, str] = {}
    for key, text in plain.items():
        alike = process.extract(text, commoner, scorer=fuzz.WRatio, score_cutoff=ALIKE)
        fitting = (
            other
            for other_text, _score, other in alike
            if engaged[key].isdisjoint(engaged[other]) and _TEAM_MARK.findall(text) == _TEAM_MARK.findall(other_text)
        )
        if other := next(fitting, None):
            yield spellings[key], spellings[other]
        else:
            commoner[key] = text


def _groups(ties: Sequence[tuple[CalendarLine, int, int]]) -> tuple[dict[int, str], list[str]]:
    """Returns each pair's group: the one that its lines name, or else one for each set in which all meet all."""
    named = {number: line.group for line, *both in reversed(ties) if line.group for number in both}
    if named:
        return (named if len(set(map(search_key, named.values()))) > 1 else {}), []
    circles: dict[int, set[int]] = {}
    for _line, a, b in ties:
        if b not in circles.setdefault(a, {a}):
            circles[a] |= circles.get(b, {b})
            circles.update(dict.fromkeys(circles[a], circles[a]))
    apart = sorted({min(circle): circle for circle in circles.values()}.items())
    if len(apart) < 2 or any(len(circle) < SMALLEST_UNNAMED_GROUP for _first, circle in apart):
        return {}, []
    met = {frozenset(both) for _line, *both in ties}
    if all(frozenset(both) in met for _first, circle in apart for both in combinations(circle, 2)):
        return {number: str(place) for place, (_first, circle) in enumerate(apart, 1) for number in circle}, []
    return {}, [_("Some of these pairs never meet the others. If they are in groups, add a column called “Group”.")]


def _rounds(ties: Sequence[tuple[CalendarLine, int, int]], groups: dict[int, str]) -> dict[int, int]:
    """Numbers the rounds of a sheet that names none, if its rows come a whole round at a time. Keys are lines' ids."""
    sizes = Counter(groups.get(number) for number in {number for _line, *both in ties for number in both})
    rounds: dict[int, int] = {}
    current: dict[str | None, tuple[int, set[int]]] = {}
    for line, a, b in ties:
        number, engaged = current.get(groups.get(a), (1, set()))
        if len(engaged) >= sizes[groups.get(a)] - 1:
            number, engaged = number + 1, set()
        if line.round or a in engaged or b in engaged:
            return {}
        current[groups.get(a)], rounds[id(line)] = (number, engaged | {a, b}), number
    return rounds


def _legs(ties: Sequence[tuple[CalendarLine, int, int]], remarks: list[str]) -> int:
    seen: dict[frozenset[int], CalendarLine] = {}
    for line, *both in ties:
        first = seen.setdefault(frozenset(both), line)
        if first is not line and (line.round is None or line.round != first.round):
            message = _("Lines %(one)s and %(other)s have the same pairs, so every two pairs meet twice.")
            remarks.append(message % {"one": first.line, "other": line.line})
            return 2
    return 2 if any(line.leg == 2 for line, _a, _b in ties) else 1
