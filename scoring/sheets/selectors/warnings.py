"""Reads the warnings in a tournament's logs, so that they follow a pair from match to match."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import get_language

from scoring.sheets.selectors.sheets import current_sheets, ledger_of
from tournament.core.cache import RevisionCache
from tournament.core.selectors.prepared import prepared
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.matches.selectors.summary import MatchSummary, SeatSummary
from tournament.models import Match, Tournament


@dataclass(frozen=True, slots=True)
class PairWarning:
    match: int
    title: str  # of the match, in the reader's language
    seat: SeatSummary
    reason: str


_warnings: RevisionCache[list[PairWarning]] = RevisionCache()


def warnings_in(tournament: Tournament) -> list[PairWarning]:
    """Returns the warnings in force, in the order of play."""
    return _warnings.get(tournament, lambda: _read(tournament), get_language())


def warnings_elsewhere(tournament: Tournament, summary: MatchSummary) -> dict[str, list[str]]:
    """Returns, for each side of a match, its pair's warnings in other matches."""
    others = [each for each in warnings_in(tournament) if each.match != summary.id]
    return {
        seat.side.value: [f"{each.reason} ({each.title})" for each in others if each.seat.entrant_id == seat.entrant_id]
        for seat in summary.seats
    }


def _read(tournament: Tournament) -> list[PairWarning]:
    if not _any_warned(tournament.pk):
        return []
    summaries = match_summaries(listed_matches(tournament).filter(warning_count__gt=0), tournament.stages.all())
    sheets = current_sheets(tournament, summaries)
    return [
        PairWarning(summary.id, summary.title, summary.seats[entry.side.place], entry.text)
        for summary in summaries
        if summary.id in sheets
        for entry in ledger_of(sheets[summary.id]).state.warnings
    ]


@prepared
def _any_warned(tournament: int) -> QuerySet[Match, tuple[int]]:
    """Spares the tablets of a tournament with no warning all the rest, each time that a result comes in."""
    return Match.objects.filter(tournament=tournament, warning_count__gt=0).values_list("pk")[:1]
