"""Stores a format's plan as rounds, matches and slots."""

from collections import defaultdict
from collections.abc import Sequence

from rules_engine.sides import Side
from tournament.formats.double_elimination import plan_double_elimination
from tournament.formats.groups import plan_groups, snake
from tournament.formats.knockout import plan_knockout
from tournament.formats.plan import PlannedMatch, Section
from tournament.formats.resolve import seat_plan
from tournament.models import Group, Match, Round, Seed, Slot, Stage
from tournament.selectors.seating import withdrawn_from
from tournament.selectors.standings import feeds_a_stage

_FINALS = (Section.GRAND_FINAL, Section.SECOND_FINAL)


def store_seeds(stage: Stage, order: Sequence[int]) -> None:
    members = snake(len(order), stage.group_count)
    groups = Group.objects.bulk_create(Group(stage=stage, number=number) for number in range(1, len(members) + 1))
    Seed.objects.bulk_create(
        Seed(stage=stage, group=group, number=seed, entrant_id=order[seed - 1])
        for group, seeds in zip(groups, members, strict=True)
        for seed in seeds
    )


def store_whole_stage(stage: Stage, size: int) -> None:
    """For every format but Swiss, which is paired a round at a time."""
    if stage.format == Stage.Format.GROUPS:
        store_matches(stage, plan_groups(size, stage.group_count, legs=stage.legs))
        return
    if stage.format == Stage.Format.DOUBLE_ELIMINATION:
        plan = plan_double_elimination(size, second_final=stage.second_final)
    else:
        plan = plan_knockout(size, third_place=stage.third_place)
    qualifiers = (stage.advance or 1) if feeds_a_stage(stage, list(stage.tournament.stages.all())) else 1
    stops_early = stage.format == Stage.Format.KNOCKOUT and qualifiers > 1 and not stage.third_place
    if stops_early:  # once its qualifiers are known, there is nothing left to play for
        plan = [match for match in plan if match.round <= plan[-1].round - (qualifiers.bit_length() - 1)]
    store_matches(stage, plan, names_rounds=not stops_early)


def store_matches(stage: Stage, plan: Sequence[PlannedMatch], *, names_rounds: bool = False) -> None:
    """They are drafts until published. `names_rounds` where they lead to a final."""
    nodes = seat_plan(plan, dict(stage.seeds.values_list("number", "entrant_id")), withdrawn_from(stage))
    groups = dict(stage.groups.values_list("number", "pk"))
    rounds = _rounds(stage, {match.round for match in plan})
    counts_down = names_rounds or stage.format == Stage.Format.DOUBLE_ELIMINATION
    rounds_left = _rounds_left(plan) if counts_down else {}
    matches = Match.objects.bulk_create(
        Match(
            tournament_id=stage.tournament_id,
            stage=stage,
            group_id=groups[match.group],
            round_id=rounds[match.round],
            number=match.number,
            section=match.section.value,
            rounds_left=rounds_left.get((match.section, match.round)),
            is_final=_is_final(stage, match, rounds_left.get((match.section, match.round))),
            state=nodes[match.number].state.value,
            winner=nodes[match.number].winner or "",
        )
        for match in plan
    )
    slots = []
    for match in matches:
        node = nodes[match.number]
        for side, source, seat in zip(Side, node.sources, node.seats, strict=True):
            slot = Slot(
                match=match, stage=stage, side=side.value, origin=source.origin.value, source_number=source.number
            )
            slot.seat = seat
            slot.forfeit = Slot.Forfeit.UNDOABLE if side in node.given_up_by else ""
            slots.append(slot)
    Slot.objects.bulk_create(slots)


def clear_stage(stage: Stage) -> None:
    """Its rounds' dates are kept for the next draw, and any score sheets stay on record without their matches."""
    for playoff in stage.playoffs.all():
        playoff.delete()
    stage.matches.all().delete()
    stage.groups.all().delete()


def _rounds(stage: Stage, numbers: set[int]) -> dict[int, int]:
    missing = sorted(numbers - set(stage.rounds.values_list("number", flat=True)))
    is_open = stage.later_rounds_start_open
    Round.objects.bulk_create(Round(stage=stage, number=number, is_open=is_open or number == 1) for number in missing)
    return dict(stage.rounds.values_list("number", "pk"))


def _rounds_left(plan: Sequence[PlannedMatch]) -> dict[tuple[Section, int], int]:
    by_section: dict[Section, set[int]] = defaultdict(set)
    for match in plan:
        by_section[match.section].add(match.round)
    return {
        (section, number): left
        for section, numbers in by_section.items()
        for left, number in enumerate(sorted(numbers, reverse=True))
    }


def _is_final(stage: Stage, match: PlannedMatch, rounds_left: int | None) -> bool:
    if stage.format == Stage.Format.DOUBLE_ELIMINATION:
        return match.section in _FINALS
    return match.section is Section.MAIN and rounds_left == 0
