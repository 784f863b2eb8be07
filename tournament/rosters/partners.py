"""Makes pairs of single players."""

from collections.abc import Sequence
from typing import TypeVar

from tournament.formats.seeding import shuffled
from tournament.rosters.groups import by_group
from tournament.rosters.names import named_after, search_key
from tournament.rosters.roster import Pair

Single = TypeVar("Single")


def partners_by_lot(singles: Sequence[tuple[str, Single]], random_seed: int) -> list[tuple[Single, Single]]:
    """Draws partners for an even number of players, each given with their group. It keeps to groups where it can."""
    drawn = [singles[place] for place in shuffled(range(len(singles)), random_seed)]
    groups = by_group(drawn).values()
    odd_ones = [members.pop() for members in groups if len(members) % 2]
    ordered = [
        *(each for members in groups for each in members),
        *odd_ones,
        *(each for group, each in drawn if not group),
    ]
    return list(zip(ordered[::2], ordered[1::2], strict=True))


def partnered(one: Pair, other: Pair) -> Pair:
    """Returns the pair of two single players. It has a club or a group only if they share it."""

    def shared(name: str) -> str:
        own: str = getattr(one, name)
        return own if search_key(own) == search_key(getattr(other, name)) else ""

    def both(name: str) -> str:
        return " / ".join(dict.fromkeys(filter(None, (getattr(one, name), getattr(other, name)))))

    players = one.name, other.name
    return Pair(
        named_after(players),
        players,
        shared("club"),
        group=shared("group"),
        phone=both("phone"),
        document=both("document"),
        email=both("email"),
    )
