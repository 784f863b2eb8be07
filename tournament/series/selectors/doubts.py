"""What a series' organizers may want to decide: likely doubles, shared names, and pairs named after two people."""

from functools import lru_cache
from typing import NamedTuple

from tournament.rosters.identities import likely_doubles
from tournament.rosters.names import people_in, two_people_in
from tournament.series.selectors.counts import Count, Counted, Entry
from tournament.series.selectors.people import Known, Register

MAX_LISTED = 40


class Offer(NamedTuple):
    entry: Entry
    edition: Counted
    people: list[str]
    is_plain: bool


def double_players(count: Count) -> list[tuple[Known, Known]]:
    """Two who were in one tournament are two people."""
    found = []
    for one, other in _doubles(count.people.players):
        if {one.pk, other.pk} <= count.players and not any(
            one.pk in each.by_player and other.pk in each.by_player for each in count.editions.values()
        ):
            found.append((one, other))
            if len(found) == MAX_LISTED:
                break
    return found


def double_clubs(count: Count) -> list[tuple[Known, Known]]:
    return [pair for pair in _doubles(count.people.clubs) if {each.pk for each in pair} <= count.clubs][:MAX_LISTED]


def shared_names(count: Count) -> list[tuple[Known, Counted]]:
    """Players who are in two pairs of one tournament."""
    found = {
        player: each
        for each in count.editions.values()
        for player, entries in each.by_player.items()
        if len(entries) > 1 and sum(player in entry.players for entry in entries) > 1
    }
    return [(count.people.players.rows[player], each) for player, each in found.items()][:MAX_LISTED]


def offers(count: Count) -> list[Offer]:
    unknown = (
        (entry, each)
        for each in reversed(count.editions.values())
        for entry in each.entries.values()
        if not entry.players
    )
    named = ((entry, each, people_in(entry.typed.name)) for entry, each in unknown)
    return [
        Offer(entry, each, people, bool(two_people_in(entry.typed.name)))
        for entry, each, people in named
        if len(people) == 2
    ]


@lru_cache(maxsize=4)
def _doubles(register: Register) -> list[tuple[Known, Known]]:
    rows = {pk: row for pk, row in register.rows.items() if not (row.merged_into or row.is_namesake or row.is_erased)}
    pairs = ((rows[one], rows[other]) for one, other in likely_doubles({pk: row.name for pk, row in rows.items()}))
    return [(one, other) for one, other in pairs if one.key not in other.unlike and other.key not in one.unlike]
