"""Draws a stage's seed order, and says whether its settings fit its pairs."""

from collections.abc import Sequence

from django.utils import translation
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem
from tournament.formats import round_robin
from tournament.formats.base import Lot, Misfit
from tournament.formats.qualifiers import Qualifier
from tournament.models import Entrant, Stage
from tournament.stages.selectors.given_groups import groups_of, named_groups, unplayable


def seed_order(stage: Stage, field: Sequence[Qualifier], *, is_fed: bool) -> Sequence[int]:
    if stage.has_given_groups:
        return [each.entrant for each in field]
    seeded = {Stage.Draw.SEEDED: None, Stage.Draw.RANDOM: 0, Stage.Draw.MIXED: stage.seeded}[Stage.Draw(stage.draw)]
    return stage.system.seed_order(stage, field, Lot(seeded, stage.random_seed or 0, is_fed))


def field_misfit(stage: Stage, entrants: Sequence[int]) -> Problem | None:
    """Returns why a stage cannot be played by just these pairs, if it cannot."""
    problem = misfit(stage, len(entrants))
    if problem or not stage.has_given_groups:
        return problem
    groups = groups_of(stage, entrants)
    matches = stage.legs * sum(len(members) * (len(members) - 1) // 2 for members in groups.values())
    return unplayable(stage, entrants, groups) or too_many_matches(matches)


def misfit(stage: Stage, size: int) -> Problem | None:
    """Returns why a stage cannot be played by that many pairs, if it cannot."""
    if size < 2:
        return Conflict("too_few_entrants", _("A draw needs at least two pairs."))
    if stage.has_given_groups:  # that depends on who they are
        return None
    return _as_problem(stage.system.misfit(stage, size, translation))


def too_many_matches(matches: int) -> Problem | None:
    return _as_problem(round_robin.too_many_matches(matches, translation))


def _as_problem(found: Misfit | None) -> Problem | None:
    return Problem(found.code, found.message) if found else None


def has_choices_to_make(stage: Stage) -> bool:
    """Returns whether a stage cannot simply be drawn as it is set up, with all who could be in it.

    Some pairs may be absent or unwilling to play on, or the list may name groups that the stage does not follow.
    """
    if stage.role != Stage.Role.MAIN:
        return True
    if stage.number > 1:
        return False
    pairs = stage.tournament.entrants.filter(status=Entrant.Status.ENTERED, withdrawn=False)
    some_are_absent = len(set(pairs.values_list("checked_in", flat=True))) > 1
    return some_are_absent or (len(named_groups(stage.tournament)) > 1 and not stage.has_given_groups)
