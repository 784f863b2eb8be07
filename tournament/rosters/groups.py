"""Sorts out the groups that a list's pairs name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from string import ascii_uppercase
from typing import TypeVar

from tournament.rosters.divisions import have_ordinals, ordinal_in
from tournament.rosters.names import search_key, sort_key
from tournament.rosters.roster import NoticeCode, Pair, RosterNotice, notice

Item = TypeVar("Item")

_LABEL = re.compile(r"[0-9]+|\b[a-z]\b")


def by_group(named: Iterable[tuple[str, Item]], chosen: Sequence[str] = ()) -> dict[str, list[Item]]:
    """Returns the items of each group under its first spelling, `in_order`. Those that name none are left out."""
    spellings: dict[str, str] = {}
    groups: dict[str, list[Item]] = {}
    for name, item in named:
        if name:
            groups.setdefault(spellings.setdefault(search_key(name), name), []).append(item)
    return {name: groups[name] for name in in_order(groups, chosen)}


def group_letter(number: int) -> str:
    """Returns what a group with no name goes by: a letter, or past the alphabet its number."""
    return ascii_uppercase[number - 1] if number <= len(ascii_uppercase) else str(number)


def in_order(names: Iterable[str], chosen: Sequence[str] = ()) -> list[str]:
    """Orders groups by their ordinals, or else as `chosen`, or else by the letter or number in which they differ.

    Any others keep the order in which they come.
    """
    names = list(names)
    if have_ordinals(names):
        return sorted(names, key=lambda name: (ordinal_in(name), sort_key(name)))
    if len({_LABEL.sub("", search_key(name)) for name in names}) == 1:
        names.sort(key=sort_key)
    places = {search_key(name): place for place, name in enumerate(chosen)}
    return sorted(names, key=lambda name: places.get(search_key(name), len(chosen)))


def with_groups_completed(pairs: Sequence[Pair]) -> tuple[list[Pair], list[RosterNotice]]:
    """Fills in the groups that a spreadsheet's merged cells name on their first row alone.

    Any other gap is pointed out.
    """
    names = [pair.group for pair in pairs]
    if not any(names):
        return list(pairs), []
    if not _are_headings(names):
        return list(pairs), [notice(NoticeCode.NO_GROUP, pair.line, name=pair.name) for pair in pairs if not pair.group]
    carried = accumulate(names, _own_or_above)
    completed = [replace(pair, group=name) for pair, name in zip(pairs, carried, strict=True)]
    return completed, [notice(NoticeCode.GROUPS_CARRIED_DOWN, pairs[0].line, text=names[0])]


def _own_or_above(above: str, name: str) -> str:
    return name or above


def _are_headings(names: Sequence[str]) -> bool:
    written = [search_key(name) for name in names if name]
    has_gaps_below = not names[-1] and not any(name and below for name, below in pairwise(names))
    return bool(names[0]) and has_gaps_below and len(set(written)) == len(written) > 1
