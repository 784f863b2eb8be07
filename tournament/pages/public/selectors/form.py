"""Reads the latest results of the pairs in a table."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, QuerySet

from tournament.core.cache import RevisionCache
from tournament.formats.form import RecentForm, forms_of
from tournament.matches.selectors.weeks import with_dates
from tournament.models import Match, Slot
from tournament.stages.selectors.group_tables import GroupTable
from tournament.stages.selectors.standing_queries import LOGGED, outcomes_of
from tournament.stages.selectors.standings import StageStandings

_forms: RevisionCache[dict[int, RecentForm]] = RevisionCache()


def in_order_of_play(matches: QuerySet[Match]) -> QuerySet[Match]:
    return with_dates(matches).order_by(F("due").asc(nulls_last=True), "round__number", "number")


def forms_from(table: StageStandings, outcomes: Sequence[tuple[Any, ...]]) -> dict[int, RecentForm]:
    """Returns each pair's form.

    It leaves out a withdrawal's walkovers, which come all at once and mostly before their day.
    """
    played = StageStandings(table.stage)
    played.members, played.outcomes = table.members, [each for each in outcomes if each[0] == LOGGED]
    return forms_of(played.results)


def shown_forms(table: StageStandings, groups: Sequence[GroupTable]) -> dict[int, RecentForm]:
    """Reads only the matches of these rows. A knockout has no form: whoever is in it has won them all."""
    stage = table.stage
    if not stage.system.has_table or not table.results:
        return {}
    shown = tuple(row.member.entrant_id for group in groups for row in group.rows)
    matches = stage.matches.filter(is_draft=False, pk__in=Slot.objects.filter(entrant__in=shown).values("match"))
    return _forms.get(
        stage.tournament, lambda: forms_from(table, list(outcomes_of(in_order_of_play(matches)))), (stage.pk, shown)
    )
