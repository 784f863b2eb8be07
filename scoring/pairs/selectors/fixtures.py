"""Reads matches with what their two pairs have said of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone

from scoring.models import Sheet
from scoring.sheets.selectors.sheets import current_sheets, seating_of
from tournament.matches.selectors.status import Status
from tournament.matches.selectors.summary import MatchSummary, SeatSummary
from tournament.models import DateProposal, Tournament


@dataclass(frozen=True, slots=True)
class ReportedMatch:
    summary: MatchSummary
    sheet: Sheet | None
    proposal: DateProposal | None

    @property
    def seating(self) -> str:
        return seating_of(self.summary)

    @property
    def position(self) -> int:
        return self.sheet.length if self.sheet else 0

    @property
    def is_reported(self) -> bool:
        return self.summary.is_reported

    @property
    def can_be_discarded(self) -> bool:
        return can_be_discarded(self.summary)

    @property
    def dispute(self) -> str:
        return self.summary.dispute if self.is_reported else ""

    @property
    def yet_to_answer(self) -> list[SeatSummary]:
        """Returns the pairs that do not stand by the reported result."""
        vouched_by = self.sheet.vouched_by if self.sheet else ""
        return [seat for seat in self.summary.seats if self.is_reported and seat.side not in vouched_by]

    @property
    def proposer(self) -> SeatSummary | None:
        return self.seat_of(self.proposal.entrant_id) if self.proposal else None

    @property
    def has_expired(self) -> bool:
        """Returns whether the date that was proposed has passed with no answer."""
        return self.proposal is not None and not self.proposal.is_declined and self.proposal.starts_at <= timezone.now()

    @property
    def open_proposal(self) -> DateProposal | None:
        """Returns the proposal, if it can still be accepted."""
        return None if self.has_expired or (self.proposal and self.proposal.is_declined) else self.proposal

    def seat_of(self, entrant: int) -> SeatSummary | None:
        return next((seat for seat in self.summary.seats if seat.entrant_id == entrant), None)

    def waits_for(self, entrant: int) -> bool:
        """Returns whether that pair owes an answer, to a result or to a date."""
        is_asked = self.open_proposal is not None and self.open_proposal.entrant_id != entrant
        return is_asked or self.seat_of(entrant) in self.yet_to_answer


def fixtures_of(tournament: Tournament, summaries: Sequence[MatchSummary]) -> list[ReportedMatch]:
    sheets = current_sheets(tournament, summaries)
    proposals = {each.match_id: each for each in DateProposal.objects.filter(match__tournament=tournament)}
    return [ReportedMatch(each, sheets.get(each.id), _if_open(proposals.get(each.id), each)) for each in summaries]


def _if_open(proposal: DateProposal | None, summary: MatchSummary) -> DateProposal | None:
    is_seated = proposal and any(seat.entrant_id == proposal.entrant_id for seat in summary.seats)
    return proposal if is_seated and can_be_moved(summary) else None


def can_be_discarded(summary: MatchSummary) -> bool:
    return summary.is_reported or summary.status is Status.STALLED


def can_be_moved(summary: MatchSummary) -> bool:
    return summary.is_playable and not summary.is_reported
