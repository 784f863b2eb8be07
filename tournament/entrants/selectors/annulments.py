"""Finds the tables in which a pair's matches can be annulled."""

from tournament.entrants.selectors.walkovers import is_closed
from tournament.models import Entrant, Stage
from tournament.stages.selectors.progress import Progress


def tables_to_annul(progress: Progress, entrant: Entrant) -> list[Stage]:
    """Returns the pair's stages with a table that no published draw rests on, or else the last that it played."""
    tables = (stage for stage in progress.published if stage.system.has_table and not stage.is_playoff)
    own = [stage for stage in tables if entrant.pk in progress.standings(stage).members]
    return [stage for stage in own if not is_closed(progress, stage)] or own[-1:]
