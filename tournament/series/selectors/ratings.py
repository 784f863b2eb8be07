"""What the players' ratings say of a match."""

from collections.abc import Sequence

from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Tournament


def chances_before(tournament: Tournament, summaries: Sequence[MatchSummary]) -> dict[int, float]:
    """The chance that side A wins each match before play, by match id. A match with no ratings is left out."""
    return {}
