"""The draw that a stage's settings make of a field, and whether they fit it at all."""

from collections.abc import Hashable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.core.errors import Conflict, Problem
from tournament.formats.draw import draw_bracket, draw_groups, draw_order, draw_qualifiers
from tournament.formats.groups import snake
from tournament.formats.qualifiers import Qualifier
from tournament.formats.seeding import bracket_order
from tournament.formats.swiss import Field, most_rounds, pair_round
from tournament.models import Stage
from tournament.stages.selectors.given_groups import groups_of, unplayable

MAX_MATCHES_IN_GROUPS = 20_000


def seed_order(stage: Stage, field: Sequence[Qualifier], *, is_fed: bool) -> Sequence[int]:
    entrants = [each.entrant for each in field]
    if stage.has_given_groups:
        return entrants
    clubs = stage.tournament.club_keys()
    groups = stage.group_count if stage.format == Stage.Format.GROUPS else None
    seeded = {Stage.Draw.SEEDED: None, Stage.Draw.RANDOM: 0, Stage.Draw.MIXED: stage.seeded}[Stage.Draw(stage.draw)]
    random_seed = stage.random_seed or 0
    if stage.is_swiss or groups == 1:
        return draw_order(entrants, seeded=seeded, random_seed=random_seed)
    if is_fed and seeded is None:
        return draw_qualifiers(field, clubs, groups=groups).order
    if is_fed and len({each.group for each in field}) > 1:  # group-mates matter more than clubmates
        clubs = {each.entrant: str(each.group) for each in field}
    if groups:
        return draw_groups(entrants, clubs, groups, seeded=seeded, random_seed=random_seed).order
    return draw_bracket(entrants, clubs, seeded=seeded, random_seed=random_seed).order


def who_meets_whom(stage: Stage, order: Sequence[int]) -> Hashable:
    """Equal for two seed orders that differ only in which pair, half or group is written first."""
    if stage.is_swiss:
        return frozenset(map(frozenset, pair_round(Field(order)).matches))
    if stage.format == Stage.Format.GROUPS:
        groups = snake(len(order), stage.group_count)
        return frozenset(frozenset(order[seed - 1] for seed in seeds) for seeds in groups)
    seeds = bracket_order(2 ** (len(order) - 1).bit_length())
    lines: list[Hashable] = [order[seed - 1] if seed <= len(order) else None for seed in seeds]
    while len(lines) > 1:
        lines = [frozenset(pair) for pair in zip(lines[::2], lines[1::2], strict=True)]
    return lines[0]


def field_misfit(stage: Stage, entrants: Sequence[int]) -> Problem | None:
    """Why a stage cannot be played by just these pairs, if it cannot."""
    problem = misfit(stage, len(entrants))
    if problem or not stage.has_given_groups:
        return problem
    groups = groups_of(stage, entrants)
    matches = stage.legs * sum(len(members) * (len(members) - 1) // 2 for members in groups.values())
    return unplayable(stage, entrants, groups) or too_many_matches(matches)


def misfit(stage: Stage, size: int) -> Problem | None:
    """Why a stage cannot be played by that many pairs, if it cannot."""
    figures = {"pairs": size, "groups": size // 2, "rounds": most_rounds(size)}
    if size < 2:
        return Conflict("too_few_entrants", _("A draw needs at least two pairs."))
    if stage.has_given_groups:  # that depends on who they are
        return None
    if stage.group_count > size // 2:
        return Problem("too_many_groups", _("%(pairs)s pairs can fill at most %(groups)s groups.") % figures)
    if stage.is_swiss and (stage.swiss_rounds or 0) > most_rounds(size):
        message = ngettext(
            "With %(pairs)s pairs, at most %(rounds)s Swiss round can be paired without a rematch.",
            "With %(pairs)s pairs, at most %(rounds)s Swiss rounds can be paired without a rematch.",
            figures["rounds"],
        )
        return Problem("too_many_rounds", message % figures)
    if stage.format == Stage.Format.KNOCKOUT and (stage.advance or 0) >= size:
        return Problem("too_many_qualifiers", _("Fewer than its %(pairs)s pairs must go on from a knockout.") % figures)
    if stage.format == Stage.Format.GROUPS:
        return too_many_matches(stage.legs * size * (size // stage.group_count - 1) // 2)
    return None


def too_many_matches(matches: int) -> Problem | None:
    message = _("That would be %(matches)s matches. Use more groups, or the Swiss system.")
    return Problem("too_many_matches", message % {"matches": matches}) if matches > MAX_MATCHES_IN_GROUPS else None
