"""Works out who keeps score."""

from django.db.models import Q

from tournament.models import Tournament

ScoredBy = Tournament.ScoredBy


def who_scores(tournament: Tournament) -> str:
    """Returns the organizer's answer or, if they were never asked, what play so far shows. It is empty until then."""
    if tournament.scored_by and (tournament.scored_by != ScoredBy.PLAYERS or tournament.players_keep_score):
        return tournament.scored_by
    if tournament.players_keep_score:
        return ScoredBy.PLAYERS
    if tournament.tablets.exists() or tournament.sheets.filter(~Q(holder="")).exists():
        return ScoredBy.JUDGES
    return ScoredBy.DESK if tournament.matches.filter(has_play=True).exists() else ""
