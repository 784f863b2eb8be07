"""Reads whether anything is being played, for keeping the laptop awake."""

from django.db.models import Q, QuerySet, Sum

from tournament.formats.resolve import State
from tournament.models import Match, Tournament


def matches_on() -> QuerySet[Match]:
    """Returns the matches that are being scored, or are called to a table and perhaps played on paper."""
    is_on = Q(state=State.LIVE.value, is_suspended=False) | Q(table__isnull=False)
    running = Tournament.objects.filter(is_archived=False)
    return Match.objects.filter(is_on, tournament__in=running, state__in=(State.READY.value, State.LIVE.value))


def has_matches_on() -> bool:
    return matches_on().exists()


def activity() -> int | None:
    """Changes with every write to a tournament."""
    total: int | None = Tournament.objects.aggregate(total=Sum("revision"))["total"]
    return total
