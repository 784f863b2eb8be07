"""Caches one `Progress` for all who read a revision of a tournament. A write or an organizer's page makes its own."""

from tournament.core.selectors.by_outline import ByOutline
from tournament.models import Tournament
from tournament.stages.selectors.progress import Progress

_progress: ByOutline[Progress] = ByOutline(8)


def shared_progress(tournament: Tournament) -> Progress:
    return _progress.get(tournament, lambda: Progress(tournament))
