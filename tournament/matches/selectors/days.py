"""Says whether a match's day has come. Days are the tournament's own, and a match can be called all its day."""

from datetime import date, datetime, time, timedelta

from django.db.models import Exists, Min, OuterRef, Q
from django.utils import timezone

from tournament.formats.resolve import State
from tournament.models import Round, Stage, Tournament


def today_in(tournament: Tournament) -> date:
    return timezone.localdate(timezone=tournament.zone)


def start_of(day: date, tournament: Tournament) -> datetime:
    return datetime.combine(day, time(), tournament.zone)


def day_start(tournament: Tournament, days_from_today: int = 0) -> datetime:
    return start_of(today_in(tournament) + timedelta(days_from_today), tournament)


def tomorrow_in(tournament: Tournament) -> datetime:
    return day_start(tournament, 1)


def is_due(tournament: Tournament) -> Q:
    return due_before(tournament.pk, tomorrow_in(tournament))


def due_before(tournament: int, tomorrow: object) -> Q:
    """Returns the filter for the matches whose day has come.

    A match with a date of its own goes by that alone. Any other goes by its round, which must also be open. An undated
    round waits for the event's day, and for the dated rounds before it.
    """
    later = Round.objects.filter(stage=OuterRef("stage"), number__lt=OuterRef("number"), starts_at__gte=tomorrow)
    has_begun = Q(stage__tournament__starts_at=None) | Q(stage__tournament__starts_at__lt=tomorrow)
    has_come = Q(starts_at__lt=tomorrow) | (Q(starts_at=None) & has_begun & ~Exists(later))
    rounds = Round.objects.filter(has_come, stage__tournament=tournament, is_open=True)
    by_its_own = Q(starts_at__isnull=False, starts_at__lt=tomorrow)
    return Q(is_resumed=True) | by_its_own | Q(starts_at=None, round__in=rounds.values("pk"))


def first_round_in_hand(stage: Stage) -> int | None:
    """Returns the first round that has a match still to be played, and not postponed."""
    pending = stage.matches.exclude(state__in=(State.DONE.value, State.BYE.value)).filter(is_postponed=False)
    first: int | None = pending.aggregate(first=Min("round__number"))["first"]
    return first


def first_round_ahead(stage: Stage) -> int:
    """Returns the first round that can take a new match: it has not been played, been closed, or had its day."""
    rounds, today = list(stage.rounds.all()), day_start(stage.tournament)
    opened = next((each.number for each in rounds if each.is_open), 1)
    after_the_past = [each.number + 1 for each in rounds if each.starts_at and each.starts_at < today]
    return max(first_round_in_hand(stage) or 1, opened, *after_the_past)
