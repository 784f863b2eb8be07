"""Lines such as "Grupo A", which name the group of the pairs below them."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from tournament.rosters.lines import Line, quote_each
from tournament.rosters.names import clean, search_key
from tournament.rosters.roster import MAX_GROUP_NAME, Pair, Problem, Roster

_MAX_TITLES = 2
_DECORATION = ' \t,;|"*_#:.=-–—'
_KIND = "(grupo|grup|group|division|divisio|categoria|zona)"
_RANK = (
    "(primera?|segund[oa]|segona?|tercera?|cuart[oa]|quarta?|quint[oa]|cinquena?|first|second|third|[0-9]{1,2}[aor]?)"
)
_LABEL = "([a-z]|[ivx]{1,4}|norte|nord|sur|sud|este?|oeste?|centr[eo]|north|south|east|west|de honor|d'honor)"
_HEADING = re.compile(rf"{_KIND} ({_LABEL}|{_RANK})|{_RANK} {_KIND}( {_LABEL})?")
_ANY_GROUP = re.compile(rf"{_KIND} [^\t,;|]+")


def read_under_headings(lines: Sequence[Line], read: Callable[[Sequence[Line]], Roster]) -> Roster:
    """A pair may be called "Grupo 5". So unless such lines divide the whole list, they are only pointed out."""
    headings = [Line(line.number, name) for line in lines if (name := _group_named_by(line.text))]
    numbers = {heading.number for heading in headings}
    are_apart = not any(one.number in numbers and other.number in numbers for one, other in pairwise(lines))
    if len(headings) > 1 and are_apart:
        rest = read([line for line in lines if line.number not in numbers])
        if grouped := _grouped(rest, headings):
            return _with_doubts(grouped)
    return _with_doubts(read(lines))


def _group_named_by(text: str) -> str:
    name = text.strip(_DECORATION)
    if len(name) > MAX_GROUP_NAME:
        return ""
    key, is_marked = search_key(name), text.rstrip(' \t,;|"*_').endswith(":")
    return clean(name) if _HEADING.fullmatch(key) or (is_marked and _ANY_GROUP.fullmatch(key)) else ""


def _grouped(roster: Roster, headings: Sequence[Line]) -> Roster | None:
    starts = [heading.number for heading in headings]
    above = [pair for pair in roster.pairs if pair.line < starts[0]]
    below = [(headings[bisect(starts, pair.line) - 1], pair) for pair in roster.pairs[len(above) :]]
    are_titles = len(above) <= _MAX_TITLES and all(map(_is_bare, above))
    if not are_titles or len({heading for heading, _pair in below}) < 2:
        return None
    titles = [Line(pair.line, pair.name) for pair in above]
    notices = [
        *(each for each in roster.notices if each.line not in {title.number for title in titles}),
        *quote_each(Problem.TITLE_LEFT_OUT, titles),
        *quote_each(Problem.GROUPS_CARRIED_DOWN, headings[:1]),
    ]
    pairs = [replace(pair, group=_joined(heading.text, pair.group)) for heading, pair in below]
    return replace(roster, pairs=tuple(_without_places(pairs)), notices=tuple(notices))


def _joined(heading: str, own: str) -> str:
    """A division's heading, and a group within it from a column."""
    return heading if f" {search_key(heading)}".endswith(f" {search_key(own)}") else f"{heading} {own}".strip()


def _without_places(pairs: list[Pair]) -> list[Pair]:
    """Numbers that start again in each group are places in it, and not the pairs' own."""
    starts_again = len({pair.group for pair in pairs if pair.number == 1}) > 1
    return [replace(pair, number=None) for pair in pairs] if starts_again else pairs


def _is_bare(pair: Pair) -> bool:
    return not (pair.number or pair.players)


def _may_be_a_heading(pair: Pair) -> bool:
    key = search_key(pair.name[:MAX_GROUP_NAME].strip(_DECORATION))
    return _is_bare(pair) and bool(_HEADING.fullmatch(key) or _ANY_GROUP.fullmatch(key))


def _with_doubts(roster: Roster) -> Roster:
    kept = [Line(pair.line, pair.name) for pair in roster.pairs if _may_be_a_heading(pair)]
    doubts = quote_each(Problem.MAYBE_NOT_A_PAIR, kept if len(kept) < len(roster.pairs) else [])
    told = {each.line for each in roster.notices if each.code is Problem.MAYBE_NOT_A_PAIR}
    return replace(roster, notices=(*roster.notices, *(each for each in doubts if each.line not in told)))
