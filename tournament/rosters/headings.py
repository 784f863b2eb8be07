"""Reads lists divided by lines such as "Grupo A", which name the group of the pairs below them."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tournament.rosters.homes import day_and_hour
from tournament.rosters.lines import Line, quote_each
from tournament.rosters.names import clean, search_key
from tournament.rosters.roster import MAX_GROUP_NAME, NoticeCode, Pair, Roster, RosterNotice, notice

_MAX_TITLES = 2
_LONGEST_LINE = 4 * MAX_GROUP_NAME  # with its decoration, or a row's empty cells
_UNDECORATED = re.compile(r"[\W_]*+(.*(?:[^\W_]|\)))([\W_]*)")

_KIND = "(grupo|grup|group|division|divisio|categoria|zona)"
_DIVISION = "(primera|segunda|segona|tercera|cuarta|quarta|quinta|cinquena)"  # alone, "Segundo" is a man's name
_RANK = f"({_DIVISION}|primer|segundo|segon|tercer|cuarto|quart|quinto|cinque|first|second|third|[0-9]{{1,2}}[aor]?)"
_CLASS = "(femenin?[oa]?|masculin?[oa]?|mixt[oae]|veteran[oae]?s|juvenil|senior|de honor|d'honor)"
_LABEL = f"([a-z]|[ivx]{{1,4}}|norte|nord|sur|sud|este?|oeste?|centr[eo]|north|south|east|west|{_CLASS})"
_CATEGORY = f"{_CLASS}( {_CLASS})+|(femenin|masculin)[oa]"
_ONE = f"({_KIND} ({_LABEL}|{_RANK})|{_RANK} {_KIND}( {_LABEL})?|{_DIVISION}|{_CATEGORY})"
_HEADING = re.compile(rf"{_ONE}([-/· ]+{_ONE})?( \([^()]+\))?")
_ANY_GROUP = re.compile(rf"{_KIND} [^\t,;|]+")
_MISTYPED = r"(gr(upo?)?\.? ?|g[rupo]{3,5} )?[a-z]"
_RESERVES = "suplente?s|reserv[ae]s|lista de espera|llista d'espera"
_NEARLY_ONE = re.compile(rf".*\b{_KIND}\b.*|{_MISTYPED}|{_CLASS}|{_RESERVES}")


def read_under_headings(lines: Sequence[Line], read: Callable[[Sequence[Line]], Roster]) -> Roster:
    """Reads a list, and puts each pair in the group of the heading above it.

    A pair may be called "Grupo 5". So unless such lines divide the whole list, they are only pointed out.
    """
    headings = [Line(line.number, name) for line in lines if (name := group_named_by(line.text))]
    numbers = {heading.number for heading in headings}
    are_apart = not any(one.number in numbers and other.number in numbers for one, other in pairwise(lines))
    if len(headings) > 1 and are_apart:
        rest = read([line for line in lines if line.number not in numbers])
        if grouped := _grouped(rest, headings):
            return _with_doubts(grouped)
    return _with_doubts(read(lines))


def _grouped(roster: Roster, headings: Sequence[Line]) -> Roster | None:
    starts = [heading.number for heading in headings]
    above = [pair for pair in roster.pairs if pair.line < starts[0]]
    under: dict[Line, list[Pair]] = {heading: [] for heading in headings}
    for pair in roster.pairs[len(above) :]:
        heading = headings[bisect(starts, pair.line) - 1]
        under[heading].append(replace(pair, group=_joined(heading.text, pair.group)))
    if len(above) > _MAX_TITLES or not all(map(_is_bare, above)) or sum(map(bool, under.values())) < 2:
        return None
    titles = [Line(pair.line, pair.name) for pair in above]
    notices = [
        *(each for each in roster.notices if each.line not in {title.number for title in titles}),
        *quote_each(NoticeCode.TITLE_LEFT_OUT, titles),
        *_about_headings(under),
    ]
    pairs = _without_places([pair for pairs in under.values() for pair in pairs])
    return replace(roster, pairs=tuple(pairs), notices=tuple(notices))


def _about_headings(under: dict[Line, list[Pair]]) -> Iterator[RosterNotice]:
    """Yields a notice for each heading.

    It may be a pair's name, or be followed by one that was not known for a heading.
    """
    named: set[str] = set()
    for heading, pairs in under.items():
        yield notice(NoticeCode.GROUP_HEADING, heading.number, text=heading.text, count=len(pairs))
        again = [heading.number] if search_key(heading.text) in named else []
        again += [pair.line for before, pair in pairwise(pairs) if pair.number == 1 and pair.group == before.group]
        yield from (notice(NoticeCode.GROUP_STARTS_AGAIN, line, text=heading.text) for line in again)
        named.add(search_key(heading.text))


def _joined(heading: str, own: str) -> str:
    """Joins a division's heading to the group within it that a column gives."""
    return heading if f" {search_key(heading)}".endswith(f" {search_key(own)}") else f"{heading} {own}".strip()


def _without_places(pairs: list[Pair]) -> list[Pair]:
    """Drops numbers that start again in each group. They are places in it, and not the pairs' own."""
    starts_again = len({pair.group for pair in pairs if pair.number == 1}) > 1
    return [replace(pair, number=None) for pair in pairs] if starts_again else pairs


def _is_bare(pair: Pair) -> bool:
    return not (pair.number or pair.players)


def _with_doubts(roster: Roster) -> Roster:
    kept = [Line(pair.line, pair.name) for pair in roster.pairs if _is_bare(pair) and may_be_a_heading(pair.name)]
    doubts = quote_each(NoticeCode.MAYBE_NOT_A_PAIR, kept if len(kept) < len(roster.pairs) else [])
    told = {each.line for each in roster.notices if each.code is NoticeCode.MAYBE_NOT_A_PAIR}
    return replace(roster, notices=(*roster.notices, *(each for each in doubts if each.line not in told)))


def group_named_by(line: str) -> str:
    """Returns the group that a line names, or "" if it is not a heading."""
    name, after = _undecorated(line)
    key = search_key(name)
    return name if _HEADING.fullmatch(key) or (":" in after and _ANY_GROUP.fullmatch(key)) else ""


def is_a_category(line: str) -> bool:
    """Returns whether a line is such as "SENIOR MASCULINO". Unlike "Grupo 5", that is hardly a pair's name."""
    return bool(re.fullmatch(_CATEGORY, search_key(_undecorated(line)[0])))


def may_be_a_heading(line: str) -> bool:
    name, _after = _undecorated(line)
    day, hour = day_and_hour(name) or (None, "")
    key = search_key(name)
    return bool(_HEADING.fullmatch(key) or _NEARLY_ONE.fullmatch(key) or (hour and day is not None))


def _undecorated(line: str) -> tuple[str, str]:
    """Returns a line's words, and the signs after them."""
    found = _UNDECORATED.fullmatch(line) if len(line) <= _LONGEST_LINE else None
    return (clean(found[1]), found[2]) if found and len(found[1]) <= MAX_GROUP_NAME else ("", "")
