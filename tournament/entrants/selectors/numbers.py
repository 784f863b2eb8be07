"""Says which numbers pairs get, and whether a pair's can still change."""

from collections.abc import Sequence

from tournament.models import Entrant, Stage, Tournament
from tournament.rosters.roster import Pair

MAX_NUMBER = 999_999


def numbers_for(tournament: Tournament, pairs: Sequence[Pair]) -> list[int]:
    """Returns the number of each, if they were entered now: its own where that is free, or else one never given."""
    taken = set(tournament.entrants.values_list("number", flat=True))
    own = []
    for pair in pairs:
        own.append(pair.number if pair.number and pair.number <= MAX_NUMBER and pair.number not in taken else 0)
        taken.add(own[-1])
    last = max([tournament.last_entrant_number, *own])
    return [number or (last := last + 1) for number in own]


def has_fixed_number(entrant: Entrant) -> bool:
    """Returns whether it is in a published draw. Score sheets, printed cards and calendars then go by its number."""
    return entrant.seeds.filter(stage__status=Stage.Status.PUBLISHED).exists()
