"""Stores a format's plan as rounds, matches and slots."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from rules_engine.sides import Side
from tournament.core.selectors.prepared import prepared
from tournament.core.services.rows import NewRows, delete_rows, insert_row, refresh_statistics, save_fields
from tournament.formats.base import Bracket
from tournament.formats.groups import Groups, group_fixtures, plan_groups, seeds_by_group, snake
from tournament.formats.plan import Origin, PlannedMatch, Section
from tournament.formats.resolve import Gap, Node, State, seat_plan
from tournament.matches.selectors.matches import with_seats
from tournament.models import Entrant, Group, Match, Round, Seed, Slot, Stage
from tournament.stages.selectors.drawing import misfit
from tournament.stages.selectors.group_tables import group_sizes
from tournament.stages.selectors.seating import withdrawn_from
from tournament.stages.selectors.standings import feeds_a_stage

_OF_A_DRAW = (Entrant, Stage, Group, Seed, Round, Match, Slot)


def plan_ahead(stage: Stage, size: int) -> None:
    """Works out the fixtures of a stage of groups before the lock is taken. It is only a saving of time."""
    if stage.system.has_groups and not stage.has_given_groups and not misfit(stage, size):
        _fixture_columns(size, stage.group_count, stage.legs)


def store_seeds(stage: Stage, order: Sequence[int], given: Mapping[str, Sequence[int]]) -> None:
    """Stores a stage's groups and seeds.

    `given` holds the pairs of each named group, if the stage has those. `order` is then theirs.
    """
    members = seeds_by_group(len(order), tuple(map(len, given.values())) or stage.group_count)
    names = enumerate(given or [""] * len(members), 1)
    groups = Group.objects.bulk_create(Group(stage=stage, number=number, name=name) for number, name in names)
    Seed.objects.bulk_create(
        Seed(stage=stage, group=group, number=seed, entrant_id=order[seed - 1])
        for group, seeds in zip(groups, members, strict=True)
        for seed in seeds
    )


def reseed_groups(stage: Stage, order: Sequence[int]) -> bool:
    """Seats the pairs in a new order, if the matches that a draft holds are the very ones that it would be given.

    Deleting a large league's matches and storing them again would hold the lock three times as long.
    """
    if stage.has_given_groups or stage.groups.exclude(name="").exists():
        return False
    if not stage.system.has_groups or not _holds_plain_fixtures(stage, len(order)):
        return False
    seeds = list(stage.seeds.all())
    stage.seeds.all().delete()  # the constraints forbid a half-made change
    Seed.objects.bulk_create(
        Seed(stage=stage, group_id=seed.group_id, number=seed.number, entrant_id=order[seed.number - 1])
        for seed in seeds
    )
    seated = Seed.objects.filter(stage=stage, number=OuterRef("source_number")).values("entrant")
    stage.slots.update(entrant=Subquery(seated))
    return not withdrawn_from(stage)


def store_whole_stage(stage: Stage, size: int) -> None:
    """Stores all the matches of a bracket, or of a stage of groups."""
    if isinstance(stage.system, Bracket):
        qualifiers = (stage.advance or 1) if feeds_a_stage(stage, list(stage.tournament.stages.all())) else 1
        plan = stage.system.plan(stage, size, qualifiers)
        store_matches(stage, plan.matches, names_rounds=plan.ends_in_a_final)
    else:
        _store_groups(stage, size)


def store_matches(stage: Stage, plan: Sequence[PlannedMatch], *, names_rounds: bool = False) -> dict[int, int]:
    """Stores planned matches as drafts, and returns the rounds' ids. `names_rounds` where they lead to a final."""
    nodes = seat_plan(plan, dict(_seeded(stage.pk)), withdrawn_from(stage))
    groups = dict(_group_ids(stage.pk))
    rounds = rounds_for(stage, {match.round for match in plan})
    rounds_left = _rounds_left(plan) if names_rounds else {}
    left = [rounds_left.get((match.section, match.round)) for match in plan]
    planned = [nodes[match.number] for match in plan]
    ids = _insert_matches(
        stage,
        {
            "number": [match.number for match in plan],
            "group_id": [groups[match.group] for match in plan],
            "round_id": [rounds[match.round] for match in plan],
            "section": [match.section.value for match in plan],
            "rounds_left": left,
            "is_final": [stage.system.is_final(*each) for each in zip(plan, left, strict=True)],
            "state": [node.state.value for node in planned],
            "winner": [str(node.winner or "") for node in planned],
        },
    )
    for side in Side:
        seats = [node.seats[side.place] for node in planned]
        slots: dict[str, Sequence[object]] = {
            "match_id": ids,
            "origin": [node.sources[side.place].origin.value for node in planned],
            "source_number": [node.sources[side.place].number for node in planned],
            "entrant_id": [None if isinstance(seat, Gap) else seat for seat in seats],
            "gap": [seat.value if isinstance(seat, Gap) else "" for seat in seats],
            "forfeit": [Slot.Forfeit.UNDOABLE.value if side in node.given_up_by else "" for node in planned],
        }
        NewRows.of(Slot, slots, stage=stage, side=side.value).insert()
    refresh_statistics(len(ids), *_OF_A_DRAW)
    _note_byes(stage, planned)
    return rounds


def _note_byes(stage: Stage, new: Sequence[Node]) -> None:
    """Keeps the new byes out of the numbering, and forgets those of the matches that these replace."""
    first = min((node.number for node in new), default=math.inf)
    byes = [number for number in stage.byes if number < first]
    byes += sorted(node.number for node in new if node.state is State.BYE)
    if byes != stage.byes:
        stage.byes = byes
        save_fields(stage, "byes")


def clear_stage(stage: Stage) -> None:
    """Deletes a stage's draw.

    Its rounds' dates are kept for the next draw, and any score sheets stay on record without their matches.
    """
    for playoff in stage.playoffs.all():
        playoff.delete()
    delete_rows(stage.matches.all())
    stage.groups.all().delete()
    stage.byes = []
    save_fields(stage, "byes")


def _store_groups(stage: Stage, size: int) -> None:
    """Stores up to 20,000 matches quickly, since the lock is held.

    With every pair present there is nothing to resolve.
    """
    shape = tuple(group_sizes(stage).values()) if stage.has_given_groups else stage.group_count
    if withdrawn_from(stage):
        store_matches(stage, plan_groups(size, shape, legs=stage.legs))
        return
    round_numbers, group_numbers, *sides = _fixture_columns(size, shape, stage.legs)
    rounds, groups = rounds_for(stage, set(round_numbers)), dict(_group_ids(stage.pk))
    matches: dict[str, Sequence[Any]] = {
        "number": range(1, len(round_numbers) + 1),
        "group_id": [groups[number] for number in group_numbers],
        "round_id": [rounds[number] for number in round_numbers],
    }
    ids = _insert_matches(stage, matches, state=State.READY.value)
    entrants = dict(stage.seeds.values_list("number", "entrant_id"))
    for side, seeds in zip(Side, sides, strict=True):
        slots: dict[str, Sequence[object]] = {"match_id": ids, "source_number": seeds}
        slots["entrant_id"] = [entrants[seed] for seed in seeds]
        NewRows.of(Slot, slots, stage=stage, side=side.value, origin=Origin.SEED.value).insert()
    refresh_statistics(len(ids), *_OF_A_DRAW)


@lru_cache(maxsize=1)
def _fixture_columns(size: int, groups: Groups, legs: int) -> list[tuple[int, ...]]:
    """Returns four columns: every match's round, its group, and each side's seed."""
    round_numbers, group_numbers, pairs = zip(*group_fixtures(size, groups, legs), strict=True)
    return [round_numbers, group_numbers, *zip(*pairs, strict=True)]


def _holds_plain_fixtures(stage: Stage, size: int) -> bool:
    places = snake(size, stage.group_count)
    expected = sorted((seed, group) for group, seeds in enumerate(places, 1) for seed in seeds)
    if list(stage.seeds.values_list("number", "group__number")) != expected:
        return False
    plain = Q(is_draft=True, state=State.READY.value, is_postponed=False, starts_at=None, venue="")
    fields = ("round__number", "group__number", "A__source_number", "B__source_number")
    stored = with_seats(stage.matches.order_by("number")).values_list(*fields)
    fixtures = list(zip(*_fixture_columns(size, stage.group_count, stage.legs), strict=True))
    return not stage.matches.exclude(plain).exists() and list(stored) == fixtures


def _insert_matches(stage: Stage, columns: Mapping[str, Sequence[Any]], **shared: object) -> list[int]:
    """Returns their ids."""
    NewRows.of(Match, columns, tournament_id=stage.tournament_id, stage=stage, **shared).insert()
    ids = dict(_match_ids(stage.pk, min(columns["number"], default=0)))
    return [ids[number] for number in columns["number"]]


def rounds_for(stage: Stage, numbers: set[int]) -> dict[int, int]:
    """Returns the id of each round by its number, having made those of these that were missing."""
    ids, is_open = dict(_round_ids(stage.pk)), stage.later_rounds_start_open
    for number in sorted(numbers - ids.keys()):
        ids[number] = insert_row(Round(stage=stage, number=number, is_open=is_open or number == 1)).pk
    return ids


@prepared
def _seeded(stage: int) -> QuerySet[Seed, tuple[int, int]]:
    return Seed.objects.filter(stage=stage).values_list("number", "entrant_id")


@prepared
def _group_ids(stage: int) -> QuerySet[Group, tuple[int, int]]:
    return Group.objects.filter(stage=stage).values_list("number", "pk")


@prepared
def _round_ids(stage: int) -> QuerySet[Round, tuple[int, int]]:
    return Round.objects.filter(stage=stage).values_list("number", "pk")


@prepared
def _match_ids(stage: int, first_number: int) -> QuerySet[Match, tuple[int, int]]:
    return Match.objects.filter(stage=stage, number__gte=first_number).values_list("number", "pk")


def _rounds_left(plan: Sequence[PlannedMatch]) -> dict[tuple[Section, int], int]:
    by_section: dict[Section, set[int]] = defaultdict(set)
    for match in plan:
        by_section[match.section].add(match.round)
    return {
        (section, number): left
        for section, numbers in by_section.items()
        for left, number in enumerate(sorted(numbers, reverse=True))
    }
