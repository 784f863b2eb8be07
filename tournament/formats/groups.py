"""Lays out groups in which all play all. A league is one group."""

from collections.abc import Sequence
from itertools import accumulate, count, pairwise
from operator import attrgetter, itemgetter

from tournament.formats.plan import Origin, PlannedMatch, Source

SMALLEST_GROUP = 2

Groups = int | tuple[int, ...]  # how many to deal the seeds into, or the size of each one


def snake(entrants: int, groups: int) -> list[list[int]]:
    """Returns each group's seeds, dealt there and back so that the groups are equally strong."""
    if not 1 <= groups <= entrants // SMALLEST_GROUP:
        raise ValueError(f"{entrants} entrants cannot fill {groups} groups")
    members: list[list[int]] = [[] for _ in range(groups)]
    for index in range(entrants):
        row, column = divmod(index, groups)
        members[groups - 1 - column if row % 2 else column].append(index + 1)
    return members


def seeds_by_group(entrants: int, groups: Groups) -> list[list[int]]:
    """Returns each group's seeds. Groups of given sizes take them in order, and otherwise `snake` deals them."""
    if isinstance(groups, int):
        return snake(entrants, groups)
    return [list(range(first, after)) for first, after in pairwise(accumulate(groups, initial=1))]


def berger_rounds(seeds: Sequence[int], legs: int = 1) -> list[list[tuple[int, int]]]:
    """Returns who meets whom in each round. In an odd group one pair rests; a second leg swaps the sides."""
    size = len(seeds) + len(seeds) % 2
    resting = len(seeds) % 2  # whoever meets the missing last seed, in each round's first match
    first_leg = [[(seeds[a], seeds[b]) for a, b in _berger_round(size, index)[resting:]] for index in range(size - 1)]
    return [[(b, a) for a, b in pairings] if leg % 2 else pairings[:] for leg in range(legs) for pairings in first_leg]


def plan_groups(entrants: int, groups: Groups = 1, *, legs: int = 1) -> list[PlannedMatch]:
    """Returns every group's matches, numbered round by round. The groups hold the seeds that `seeds_by_group` gives."""
    return [_match(number, *fixture) for number, fixture in enumerate(group_fixtures(entrants, groups, legs), 1)]


def group_fixtures(entrants: int, groups: Groups, legs: int) -> list[tuple[int, int, tuple[int, int]]]:
    """Returns the round, the group and the two seeds of each match that `plan_groups` lays out."""
    fixtures = [
        (round_number, group, pair)
        for group, seeds in enumerate(seeds_by_group(entrants, groups), 1)
        for round_number, pairings in enumerate(berger_rounds(seeds, legs), 1)
        for pair in pairings
    ]
    return sorted(fixtures, key=itemgetter(0))


def plan_late_pair(
    plan: Sequence[PlannedMatch], group: int, seed: int, *, legs: int = 1, from_round: int = 1, by_turns: bool = False
) -> list[PlannedMatch]:
    """Returns the matches to add when `seed` joins a group.

    It meets each rival where that one rests, or in a new round. It is away in the first leg, unless it is away and at
    home `by_turns`.
    """
    engaged: dict[int, set[int]] = {}
    for match in plan:
        if match.group == group:
            engaged.setdefault(match.round, set()).update(source.number for source in match.sources)
    rivals = sorted(set().union(*engaged.values()))
    meetings = []
    for leg in range(legs):
        for rival in rivals:
            pair = (rival, seed)
            free = next(number for number in count(from_round) if engaged.setdefault(number, set()).isdisjoint(pair))
            engaged[free].update(pair)
            meetings.append((free, leg, rival))
    fixtures, is_at_home = [], True
    hosted: dict[int, bool] = {}  # by rival, whether the late pair was at home when they last met
    for free, leg, rival in sorted(meetings):
        is_at_home = hosted[rival] = not hosted.get(rival, is_at_home) if by_turns else bool(leg % 2)
        fixtures.append((free, group, (seed, rival) if is_at_home else (rival, seed)))
    first_number = max(match.number for match in plan) + 1
    return [_match(number, *fixture) for number, fixture in enumerate(sorted(fixtures), first_number)]


def make_room_for_late_pair(plan: Sequence[PlannedMatch], group: int, *, legs: int = 1) -> dict[int, int]:
    """Returns the new round of each match, by number, that must move for a late pair to cost the fewest rounds.

    In an even group nobody rests, so it would meet one rival in each added round. Round 1 stays as it is.
    """
    matches = sorted((match for match in plan if match.group == group), key=attrgetter("round"))
    seeds = {match.number: [source.number for source in match.sources] for match in matches}
    opening = [seeds[match.number] for match in matches if match.round == 1]
    circle = [0, *(a for a, _b in opening), *(b for _a, b in reversed(opening))]  # 0 is the late pair
    if len(circle) - 1 != len(set().union(*seeds.values())):  # it can take the rests that there are
        return {}
    rounds: dict[frozenset[int], list[int]] = {}
    for number, pairings in enumerate(berger_rounds(circle, legs), 1):
        for pairing in pairings:
            rounds.setdefault(frozenset(pairing), []).append(number)
    wanted = {match: rounds[frozenset(seeds[match.number])].pop(0) for match in matches}
    return {match.number: number for match, number in wanted.items() if number != match.round}


def _berger_round(size: int, index: int) -> list[tuple[int, int]]:
    last = size - 1
    pivot = index * (size // 2) % last
    first = (last, pivot) if index % 2 else (pivot, last)
    return [first, *[((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2)]]


def _match(number: int, round_number: int, group: int, seeds: tuple[int, int]) -> PlannedMatch:
    sources = (Source(Origin.SEED, seeds[0]), Source(Origin.SEED, seeds[1]))
    return PlannedMatch(number, round_number, sources, group=group)
