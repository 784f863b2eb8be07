"""Reads a tournament and its stages, as nearly every request does first."""

from django.db.models import QuerySet

from tournament.core.selectors.prepared import prepared
from tournament.models import Stage, Tournament


@prepared
def tournaments_with_slug(slug: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(slug=slug)


def stages_of(tournament: Tournament) -> list[Stage]:
    stages = _stages(tournament.pk)
    for stage in stages:
        stage.tournament = tournament
    return stages


@prepared
def _stages(tournament: int) -> QuerySet[Stage]:
    return Stage.objects.filter(tournament=tournament)
