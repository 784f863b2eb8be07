"""Reads what a stream shows of one table."""

from dataclasses import dataclass

from tournament.core.selectors.tournaments import stages_of
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import match_summaries, matches_in_progress
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Table, Tournament


@dataclass(frozen=True, slots=True)
class OnTable:
    match: MatchSummary | None = None
    previous: MatchSummary | None = None


def on_table(tournament: Tournament, table: Table) -> OnTable:
    """Returns the match to show for a table.

    The next is called as soon as one ends, so a result stays in view until there is play again.
    """
    stages = stages_of(tournament)
    present = match_summaries(matches_in_progress(tournament).filter(table=table), stages, limit=1)
    if present and present[0].has_games:
        return OnTable(present[0])
    ended = table.matches.filter(state=State.DONE.value, has_play=True, called_at__isnull=False)
    return OnTable(*present, *match_summaries(ended.order_by("-called_at"), stages, limit=1))
