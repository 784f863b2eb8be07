"""Carries a tournament's dates into another time zone."""

from collections.abc import Iterable
from datetime import datetime, time, tzinfo
from typing import Any

from django.db.models import Q, QuerySet

from tournament.core.services.rows import update_rows
from tournament.core.staleness import Confirmed
from tournament.core.words.dates import full_date
from tournament.models import DateProposal, Match, Round, Tournament
from tournament.stages.services.outcomes import require_confirmation


def check_clock_times(tournament: Tournament, stored: Tournament, names: Iterable[str], confirmed: Confirmed) -> None:
    """Raises `WouldChangeOutcome` if a date would show another hour in the new zone, unless that is `confirmed`."""
    own = (getattr(stored, name) for name in names)
    instants = {instant for instant in own if instant and instant.astimezone(stored.zone).time() != time.min}
    for rows in (
        Round.objects.filter(stage__tournament=tournament, has_hour=True),
        tournament.matches.filter(has_hour=True),
        DateProposal.objects.filter(match__tournament=tournament),
    ):
        instants.update(rows.filter(starts_at__isnull=False).order_by().values_list("starts_at", flat=True).distinct())
    shown = ([full_date(instant, True, each.zone) for each in (stored, tournament)] for instant in sorted(instants))
    require_confirmation([f"{before} → {after}" for before, after in shown if before != after], confirmed)


def carry_dates(tournament: Tournament, old: tzinfo, *, keeps_clock_times: bool) -> None:
    """Moves the dates of rounds and matches to a new time zone.

    A date with no hour always keeps its day. Call it under the lock, with the new zone in `tournament`.
    """
    dated: list[QuerySet[Any]] = [Round.objects.filter(stage__tournament=tournament), tournament.matches.all()]
    if keeps_clock_times:
        dated.append(DateProposal.objects.filter(match__tournament=tournament))
    else:
        dated = [rows.filter(has_hour=False) for rows in dated]
    for rows in dated:
        stored: dict[int, datetime] = dict(rows.exclude(starts_at=None).values_list("pk", "starts_at"))
        moved = {pk: [instant.astimezone(old).replace(tzinfo=tournament.zone)] for pk, instant in stored.items()}
        update_rows(rows.model, ("starts_at",), moved)
    marked = tournament.matches.exclude(was_at=None).filter(Q() if keeps_clock_times else Q(had_hour=False))
    former: dict[int, datetime] = dict(marked.values_list("pk", "was_at"))  # type: ignore[arg-type]
    update_rows(
        Match, ("was_at",), {pk: [at.astimezone(old).replace(tzinfo=tournament.zone)] for pk, at in former.items()}
    )


def carry_own_dates(
    tournament: Tournament, stored: Tournament, names: Iterable[str], *, keeps_clock_times: bool
) -> None:
    """Moves the tournament's own dates to a new time zone. Midnight stands for a day with no hour."""
    for name in names:
        if instant := getattr(stored, name):
            local = instant.astimezone(stored.zone)
            if keeps_clock_times or local.time() == time.min:
                setattr(tournament, name, local.replace(tzinfo=tournament.zone))
                tournament.save(update_fields=[name])
