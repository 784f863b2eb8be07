"""Finds tournaments: one by its address, as nearly every request does first, or those that are listed."""

from django.conf import settings
from django.db.models import Q, QuerySet

from tournament.core.selectors.prepared import prepared
from tournament.models import Series, Stage, Tournament
from tournament.rosters.search import searchable

MAX_WORDS = 8


@prepared
def tournaments_with_slug(slug: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(slug=slug)


def listed_tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.filter(is_public=True, is_listed=True, is_historical=False)


def listed_series(wanted: Q | None = None) -> QuerySet[Series]:
    """Returns the series of listed tournaments. On an open site past editions do not count, since nobody lists them."""
    shown = listed_tournaments() if settings.IS_OPEN_SITE else Tournament.objects.filter(is_public=True, is_listed=True)
    return Series.objects.filter(pk__in=shown.filter(wanted or Q(), series__isnull=False).values("series"))


def matching(text: str) -> Q:
    """Returns the filter for tournaments that have each of those words in their name, their venue or their game."""
    return Q(*(Q(search_text__contains=word) for word in searchable(text).split()[:MAX_WORDS]))


def stages_of(tournament: Tournament) -> list[Stage]:
    stages = _stages(tournament.pk)
    for stage in stages:
        stage.tournament = tournament
    return stages


@prepared
def _stages(tournament: int) -> QuerySet[Stage]:
    return Stage.objects.filter(tournament=tournament)
