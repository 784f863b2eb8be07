"""Caches one `Progress` for all who read a revision of a tournament. A write or an organizer's page makes its own."""

from django.db.models import Count, QuerySet

from tournament.core.cache import RevisionCache
from tournament.core.selectors.prepared import prepared
from tournament.models import Match, Tournament
from tournament.stages.selectors.progress import Progress

# What each takes once every table has been worked out. A test compares them with what Python has allocated.
BYTES_A_STAGE, BYTES_A_PAIR, BYTES_A_MATCH = 30_000, 3000, 4000


def _size_when_full(progress: Progress) -> int:
    """Estimates the bytes of a `Progress`, which is empty when it is cached and fills as pages read it."""
    matches = sum(count for (count,) in _match_counts(progress.tournament.pk))
    return matches * BYTES_A_MATCH + sum(
        BYTES_A_STAGE + len(each.drawn_from) * BYTES_A_PAIR for each in progress.stages
    )


@prepared
def _match_counts(tournament: int) -> QuerySet[Match, tuple[int]]:
    matches = Match.objects.filter(tournament=tournament).order_by().values("tournament")
    return matches.annotate(count=Count("pk")).values_list("count")


_progress: RevisionCache[Progress] = RevisionCache(_size_when_full)


def shared_progress(tournament: Tournament) -> Progress:
    return _progress.get(tournament, lambda: Progress(tournament))
