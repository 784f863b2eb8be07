"""Reads the matches at the tables, those that are called next, and what a stream shows of one table."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from tournament.core.selectors.paging import Page, page_of
from tournament.core.selectors.tournaments import stages_of
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import (
    match_summaries,
    matches_in_progress,
    next_in_queue,
    summaries_being_played,
)
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Stage, Table, Tournament

MATCHES_A_PAGE = 12
MAX_READ_ALOUD = 4  # with more, a screen reader would never fall silent


class NowPlaying:
    """Reads nothing until it is shown."""

    def __init__(self, tournament: Tournament, page: int | None = None) -> None:
        self.tournament = tournament
        self._page = page

    @cached_property
    def page(self) -> Page[MatchSummary]:
        return page_of(summaries_being_played(self.tournament, self._stages), self._page, MATCHES_A_PAGE)

    @cached_property
    def queue(self) -> list[MatchSummary]:
        """Returns the matches to be called next.

        A league that is played at no table calls nobody: its page shows its week instead.
        """
        queued = next_in_queue(self.tournament, self._stages)
        is_by_date = any(summary.fixture_at and summary.has_home_side for summary in queued)
        return [] if is_by_date and not self.tournament.tables.filter(in_use=True).exists() else queued

    @property
    def is_read_aloud(self) -> bool:
        return self.page.total <= MAX_READ_ALOUD

    @cached_property
    def _stages(self) -> list[Stage]:
        return stages_of(self.tournament)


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
