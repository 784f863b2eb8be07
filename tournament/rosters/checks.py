"""Checks on the pairs that were read, whatever the list looked like."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tournament.rosters.names import fits_a_pair, pair_key, players_of, search_key
from tournament.rosters.roster import (
    MAX_GROUP_NAME,
    MAX_NAME,
    MAX_PAIRS,
    MAX_VENUE,
    NoticeCode,
    Pair,
    Roster,
    RosterError,
    RosterNotice,
    notice,
)

# A lost character, or UTF-8 that some program took for Windows-1252.
_GARBLED = re.compile("\ufffd|[ÃÂ][\xa1-\xbf‘“‰]|â€")


def checked(roster: Roster) -> Roster:
    _refuse_beyond_limits(roster.pairs)
    pairs, number_clashes = _with_unique_numbers(roster.pairs)
    notices = [*roster.notices, *number_clashes, *_duplicates(pairs), *_garbled(pairs)]
    return replace(roster, pairs=tuple(pairs), notices=tuple(sorted(notices, key=lambda each: each.line or 0)))


def _names(pair: Pair) -> tuple[str, ...]:
    return (*pair.players, *pair.substitutes, pair.name, pair.club)


def _refuse_beyond_limits(pairs: Sequence[Pair]) -> None:
    if not pairs:
        raise RosterError(notice(NoticeCode.NO_PAIRS))
    if len(pairs) > MAX_PAIRS:
        raise RosterError(notice(NoticeCode.TOO_MANY_PAIRS, limit=MAX_PAIRS))
    refuse_long_names(pairs)


def refuse_long_names(pairs: Sequence[Pair]) -> None:
    for pair in pairs:
        for name in _names(pair):
            if len(name) > MAX_NAME and not _is_a_long_pair(name, pair):
                raise RosterError(notice(NoticeCode.NAME_TOO_LONG, pair.line, text=name, limit=MAX_NAME))
        for name, limit in ((pair.group, MAX_GROUP_NAME), (pair.venue, MAX_VENUE)):
            if len(name) > limit:
                raise RosterError(notice(NoticeCode.NAME_TOO_LONG, pair.line, text=name, limit=limit))


def _is_a_long_pair(name: str, pair: Pair) -> bool:
    return name not in (*pair.players, *pair.substitutes, pair.club) and fits_a_pair(name)


def _with_unique_numbers(pairs: Sequence[Pair]) -> tuple[list[Pair], list[RosterNotice]]:
    first_lines: dict[int, int] = {}
    kept, notices = [], []
    for pair in pairs:
        if pair.number is not None and (first := first_lines.setdefault(pair.number, pair.line)) != pair.line:
            notices.append(notice(NoticeCode.DUPLICATE_NUMBER, pair.line, number=pair.number, first_line=first))
            pair = replace(pair, number=None)
        kept.append(pair)
    return kept, notices


def _duplicates(pairs: Sequence[Pair]) -> Iterator[RosterNotice]:
    pair_lines: dict[tuple[str, ...], int] = {}
    player_lines: dict[str, int] = {}
    for pair in pairs:
        if (first_of_pair := pair_lines.setdefault(pair_key(pair.name), pair.line)) != pair.line:
            yield notice(NoticeCode.DUPLICATE_PAIR, pair.line, name=pair.name, first_line=first_of_pair)
        for player in (*players_of(pair.name, pair.players), *pair.substitutes):
            if (first := player_lines.setdefault(search_key(player), pair.line)) not in (pair.line, first_of_pair):
                yield notice(NoticeCode.DUPLICATE_PLAYER, pair.line, name=player, first_line=first)


def _garbled(pairs: Sequence[Pair]) -> Iterator[RosterNotice]:
    for pair in pairs:
        if name := next(filter(_GARBLED.search, (*_names(pair), pair.group, pair.venue)), None):
            yield notice(NoticeCode.GARBLED_TEXT, pair.line, text=name)
