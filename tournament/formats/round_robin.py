"""Defines the format of groups and leagues. Its fixtures are worked out in `groups`."""

from collections.abc import Hashable, Sequence

from rules_engine.vocabulary import Translator, gettext_noop
from tournament.formats.base import Format, Lot, Misfit, StageSettings, kept_apart
from tournament.formats.draw import draw_groups, draw_qualifiers, group_clashes
from tournament.formats.groups import snake
from tournament.formats.qualifiers import Qualifier

MAX_MATCHES_IN_GROUPS = 20_000


class RoundRobin(Format):
    name = "groups"
    title = gettext_noop("Groups or league")
    settings = ("group_count", "ranked_groups", "legs", "best_runners_up")
    has_groups = True
    has_home_sides = True

    def stage_title(self, *, has_several_groups: bool) -> str:
        return gettext_noop("Groups") if has_several_groups else gettext_noop("League")

    def misfit(self, stage: StageSettings, size: int, translator: Translator) -> Misfit | None:
        if stage.group_count > size // 2:
            message = translator.gettext("%(pairs)s pairs can fill at most %(groups)s groups.")
            return Misfit("too_many_groups", message % {"pairs": size, "groups": size // 2})
        return too_many_matches(stage.legs * size * (size // stage.group_count - 1) // 2, translator)

    def seed_order(self, stage: StageSettings, field: Sequence[Qualifier], lot: Lot) -> Sequence[int]:
        if stage.group_count == 1:
            return super().seed_order(stage, field, lot)
        if lot.is_fed and lot.seeded is None:
            return draw_qualifiers(field, stage.club_keys(), groups=stage.group_count).order
        entrants, apart = [each.entrant for each in field], kept_apart(stage, field, lot)
        return draw_groups(entrants, apart, stage.group_count, seeded=lot.seeded, random_seed=lot.random_seed).order

    def who_meets_whom(self, stage: StageSettings, order: Sequence[int]) -> Hashable:
        groups = snake(len(order), stage.group_count)
        return frozenset(frozenset(order[seed - 1] for seed in seeds) for seeds in groups)

    def club_clashes(self, stage: StageSettings, order: Sequence[int]) -> int:
        return group_clashes(order, stage.club_keys(), stage.group_count) if stage.group_count > 1 else 0


def too_many_matches(matches: int, translator: Translator) -> Misfit | None:
    if matches <= MAX_MATCHES_IN_GROUPS:
        return None
    message = translator.gettext("That would be %(matches)s matches. Use more groups, or the Swiss system.")
    return Misfit("too_many_matches", message % {"matches": matches})
