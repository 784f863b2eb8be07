"""Draws a stage's seed order, and says whether its settings fit its pairs."""

from collections.abc import Sequence

from django.utils import translation
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem
from tournament.formats import round_robin
from tournament.formats.base import Lot, Misfit
from tournament.formats.qualifiers import Qualifier
from tournament.models import Stage
from tournament.stages.selectors.given_groups import groups_of, unplayable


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
