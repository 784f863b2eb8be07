"""The groups that a list's pairs name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import TypeVar

from tournament.rosters.names import search_key, sort_key
from tournament.rosters.roster import Notice, Pair, Problem, notice

Item = TypeVar("Item")

_LABEL = re.compile(r"[0-9]+|\b[a-z]\b")


def by_group(named: Iterable[tuple[str, Item]]) -> dict[str, list[Item]]:
    """The items of each group, under its first spelling. Those that name none are left out.

    Groups that differ only in a letter or a figure go by that. Others keep the list's order: "Tercera", "Cuarta".
    """
    spellings: dict[str, str] = {}
    groups: dict[str, list[Item]] = {}
    for name, item in named:
        if name:
            groups.setdefault(spellings.setdefault(search_key(name), name), []).append(item)
    are_labelled = len({_LABEL.sub("", key) for key in spellings}) == 1
    return {name: groups[name] for name in sorted(groups, key=sort_key)} if are_labelled else groups


def with_groups_completed(pairs: Sequence[Pair]) -> tuple[list[Pair], list[Notice]]:
    """A spreadsheet's merged cell names a group on its first row alone. Any other gap is pointed out."""
    names = [pair.group for pair in pairs]
    if not any(names):
        return list(pairs), []
    if not _are_headings(names):
        return list(pairs), [notice(Problem.NO_GROUP, pair.line, name=pair.name) for pair in pairs if not pair.group]
    carried = accumulate(names, _own_or_above)
    completed = [replace(pair, group=name) for pair, name in zip(pairs, carried, strict=True)]
    return completed, [notice(Problem.GROUPS_CARRIED_DOWN, pairs[0].line, text=names[0])]


def _own_or_above(above: str, name: str) -> str:
    return name or above


def _are_headings(names: Sequence[str]) -> bool:
    written = [search_key(name) for name in names if name]
    has_gaps_below = not names[-1] and not any(name and below for name, below in pairwise(names))
    return bool(names[0]) and has_gaps_below and len(set(written)) == len(written) > 1
