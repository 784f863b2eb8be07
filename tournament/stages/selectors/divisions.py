"""Says whether a stage's groups are divisions, and in what order."""

from collections.abc import Collection
from dataclasses import dataclass

from tournament.matches.words import given_group_name, group_name
from tournament.models import Group, Stage
from tournament.rosters.divisions import beside_the_one_before, have_ordinals, read_as_divisions
from tournament.rosters.groups import in_order
from tournament.stages.selectors.given_groups import named_groups


@dataclass(frozen=True, slots=True)
class Divisions:
    """Holds a stage's groups, from the top."""

    stage: Stage
    names: list[str]  # as given; empty where the groups go by letters

    @property
    def are_ranked(self) -> bool:
        return are_divisions(self.stage, self.names)

    @property
    def is_unsaid(self) -> bool:
        """Returns whether only the organizer can tell. Groups that feed a later stage are not asked about."""
        later = self.stage.tournament.stages.filter(number__gt=self.stage.number, role=Stage.Role.MAIN)
        return len(self.names) > 1 and self.stage.ranked_groups is None and not self.are_ranked and not later.exists()

    @property
    def shown(self) -> list[str]:
        lettered = (group_name(number) for number in range(1, self.stage.group_count + 1))
        return list(map(given_group_name, self.names) if self.names else lettered)

    @property
    def levels(self) -> list[str]:
        """Returns the divisions in words, with those that stand side by side as one: "Segunda A = Segunda B"."""
        beside = set(map(given_group_name, beside_the_one_before(self.names)))
        levels: list[str] = []
        for name in self.shown:
            levels.append(f"{levels.pop()} = {name}" if name in beside else name)
        return levels

    @property
    def movable(self) -> list[tuple[str, str, str]]:
        """Returns each group that can be moved up, in words and as given, with the one above it."""
        pairs = () if have_ordinals(self.names) else zip(self.names[1:], self.names, strict=False)
        return [(given_group_name(name), name, above) for name, above in pairs]


def are_divisions(stage: Stage, names: Collection[str]) -> bool:
    """Returns whether a stage's groups, which have these names, are ranked. Until somebody says, the names do."""
    if not stage.system.has_groups or max(len(names), stage.group_count) < 2:
        return False
    return read_as_divisions(names) if stage.ranked_groups is None else stage.ranked_groups


def listed_groups(stage: Stage) -> list[Group]:
    """Returns a drawn stage's groups by number or, if they are divisions, from the top."""
    groups = list(stage.groups.all())
    named = {group.name: group for group in groups if group.name}
    are_ranked = named and are_divisions(stage, named)
    return [named[name] for name in in_order(named, stage.group_order)] if are_ranked else groups


def divisions_of(stage: Stage) -> Divisions:
    if not stage.has_given_groups:
        return Divisions(stage, [])
    drawn = stage.groups.values_list("name", flat=True) if stage.is_drawn else ()
    return Divisions(stage, in_order(drawn or named_groups(stage.tournament), stage.group_order))


def order_to_keep(stage: Stage) -> list[str]:
    """Returns what `group_order` must hold, so that moving a pair in the list cannot move its division."""
    divisions = divisions_of(stage)
    is_new = divisions.are_ranked and not set(divisions.names) <= set(stage.group_order)
    return divisions.names if is_new else list(stage.group_order)
