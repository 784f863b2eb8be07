"""Reads the latest results of the pairs in a table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from tournament.core.cache import RevisionCache
from tournament.core.selectors.prepared import prepared
from tournament.formats.form import RecentForm, forms_of
from tournament.matches.selectors.weeks import with_dates
from tournament.models import Match
from tournament.pages.public.selectors.movement import moves_in
from tournament.stages.selectors.standing_queries import LOGGED, outcomes_of
from tournament.stages.selectors.standings import StageStandings


class Trends(NamedTuple):
    forms: dict[int, RecentForm]
    moves: dict[int, int]


_trends: RevisionCache[Trends] = RevisionCache(
    lambda trends: sum(600 + 20 * len(form.outcomes) for form in trends.forms.values())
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


def stage_trends(table: StageStandings) -> Trends:
    """Returns each pair's form and movement. A knockout has neither: whoever is in it has won them all."""
    stage = table.stage
    if not stage.system.has_table or not table.results:
        return Trends({}, {})
    return _trends.get(stage.tournament, lambda: _read_trends(table), stage.pk)


def moves_of_groups(table: StageStandings, groups: Sequence[int]) -> dict[int, int]:
    """Returns the movement in a table of just these groups, without reading the others."""
    stage = table.stage
    if stage.group_count == 1:
        return stage_trends(table).moves
    matches = Match.objects.filter(stage=stage, is_draft=False, group__number__in=groups)
    return moves_in(table, list(outcomes_of(in_order_of_play(matches), "round__number")))


def _read_trends(table: StageStandings) -> Trends:
    outcomes = _outcomes_in_order(table.stage.pk)
    return Trends(forms_from(table, [each[1:] for each in outcomes]), moves_in(table, outcomes))


@prepared
def _outcomes_in_order(stage: int) -> QuerySet[Any, tuple[Any, ...]]:
    return outcomes_of(in_order_of_play(Match.objects.filter(stage=stage, is_draft=False)), "round__number")
