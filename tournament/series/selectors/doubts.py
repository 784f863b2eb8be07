"""Finds what a series' organizers may want to decide: likely doubles, shared names, pairs named after two people."""

from functools import lru_cache
from typing import NamedTuple

from tournament.rosters.identities import likely_doubles
from tournament.rosters.names import people_in, two_people_in
from tournament.series.selectors.counts import CountedEdition, SeriesCount, SeriesEntry
from tournament.series.selectors.people import IdentityRow, Register

MAX_LISTED = 40


class SuggestedPlayers(NamedTuple):
    entry: SeriesEntry
    edition: CountedEdition
    people: list[str]
    is_plain: bool


def double_players(count: SeriesCount) -> list[tuple[IdentityRow, IdentityRow]]:
    """Returns the players who may be one person. Two who were in one tournament are two people."""
    found = []
    for one, other in _doubles(count.people.players):
        if {one.pk, other.pk} <= count.players and not any(
            one.pk in each.by_player and other.pk in each.by_player for each in count.editions.values()
        ):
            found.append((count.player_names.row(one.pk), count.player_names.row(other.pk)))
            if len(found) == MAX_LISTED:
                break
    return found


def double_clubs(count: SeriesCount) -> list[tuple[IdentityRow, IdentityRow]]:
    present = [pair for pair in _doubles(count.people.clubs) if {each.pk for each in pair} <= count.clubs]
    return [(count.club_names.row(one.pk), count.club_names.row(other.pk)) for one, other in present[:MAX_LISTED]]


def shared_names(count: SeriesCount) -> list[tuple[IdentityRow, CountedEdition, list[SeriesEntry]]]:
    """Returns the players who are in two pairs of one tournament, with those pairs. Each may be two people."""
    found = [(player, each, own) for each in count.editions.values() for player, own in each.in_two_pairs.items()]
    return [(count.player_names.row(player), each, own) for player, each, own in found[:MAX_LISTED]]


def told_apart(count: SeriesCount) -> list[IdentityRow]:
    """Returns the namesakes whom only a match has told from the first of their name."""
    rows = count.people.players.rows
    return [count.player_names.row(pk) for pk in sorted(set(count.people.told_apart.values())) if rows[pk].is_automatic]


def offers(count: SeriesCount) -> list[SuggestedPlayers]:
    unknown = (
        (entry, each)
        for each in reversed(count.editions.values())
        for entry in each.entries.values()
        if not entry.players
    )
    named = ((entry, each, people_in(entry.typed.name)) for entry, each in unknown)
    return [
        SuggestedPlayers(entry, each, people, bool(two_people_in(entry.typed.name)))
        for entry, each, people in named
        if len(people) == 2
    ]


@lru_cache(maxsize=4)
def _doubles(register: Register) -> list[tuple[IdentityRow, IdentityRow]]:
    rows = {pk: row for pk, row in register.rows.items() if not (row.merged_into or row.is_namesake or row.is_erased)}
    pairs = ((rows[one], rows[other]) for one, other in likely_doubles({pk: row.name for pk, row in rows.items()}))
    return [(one, other) for one, other in pairs if one.key not in other.unlike and other.key not in one.unlike]
