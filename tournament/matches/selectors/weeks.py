"""Selects matches by their dates, in weeks that begin on the tournament's own Monday."""

from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Case, F, QuerySet, When
from django.db.models.functions import Coalesce

from tournament.matches.selectors.days import start_of
from tournament.models import Match, Tournament


def with_dates(matches: QuerySet[Match]) -> QuerySet[Any]:
    """Annotates each match with `due`, the date that `MatchSummary.fixture_at` gives."""
    postponed = When(is_postponed=True, then=F("starts_at"))
    return matches.annotate(due=Case(postponed, default=Coalesce("starts_at", "round__starts_at")))


def monday_of(day: date, tournament: Tournament) -> datetime:
    return start_of(day - timedelta(day.weekday()), tournament)
