"""Reads the latest results of the pairs in a table."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, QuerySet

from tournament.core.cache import RevisionCache
from tournament.core.selectors.prepared import prepared
from tournament.formats.form import RecentForm, forms_of
from tournament.matches.selectors.weeks import with_dates
from tournament.models import Match
from tournament.stages.selectors.standing_queries import LOGGED, outcomes_of
from tournament.stages.selectors.standings import StageStandings

_forms: RevisionCache[dict[int, RecentForm]] = RevisionCache(
    lambda forms: sum(500 + 20 * len(form.outcomes) for form in forms.values())
)


def in_order_of_play(matches: QuerySet[Match]) -> QuerySet[Match]:
    return with_dates(matches).order_by(F("due").asc(nulls_last=True), "round__number", "number")


def forms_from(table: StageStandings, outcomes: Sequence[tuple[Any, ...]]) -> dict[int, RecentForm]:
    """Returns each pair's form.

    It leaves out a withdrawal's walkovers, which come all at once and mostly before their day.
    """
    played = StageStandings(table.stage)
    played.members, played.outcomes = table.members, [each for each in outcomes if each[0] in LOGGED]
    return forms_of(played.results)


def stage_forms(table: StageStandings) -> dict[int, RecentForm]:
    """Returns the form of each pair in a stage. A knockout has none: whoever is in it has won them all."""
    stage = table.stage
    if not stage.system.has_table or not table.results:
        return {}
    return _forms.get(stage.tournament, lambda: forms_from(table, _outcomes_in_order(stage.pk)), stage.pk)


@prepared
def _outcomes_in_order(stage: int) -> QuerySet[Any, tuple[Any, ...]]:
    return outcomes_of(in_order_of_play(Match.objects.filter(stage=stage, is_draft=False)))
