"""Carries a tournament's dates into another time zone."""

from collections.abc import Iterable
from datetime import datetime, time, tzinfo
from typing import Any

from django.db.models import QuerySet

from tournament.core.services.rows import update_rows
from tournament.models import DateProposal, Round, Tournament


def carry_dates(tournament: Tournament, old: tzinfo, *, keeps_clock_times: bool) -> None:
    """A date with no hour always keeps its day. Call it under the lock, with the new zone in `tournament`."""
    dated: list[QuerySet[Any]] = [Round.objects.filter(stage__tournament=tournament), tournament.matches.all()]
    if keeps_clock_times:
        dated.append(DateProposal.objects.filter(match__tournament=tournament))
    else:
        dated = [rows.filter(has_hour=False) for rows in dated]
    for rows in dated:
        stored: dict[int, datetime] = dict(rows.exclude(starts_at=None).values_list("pk", "starts_at"))
        moved = {pk: [moment.astimezone(old).replace(tzinfo=tournament.zone)] for pk, moment in stored.items()}
        update_rows(rows.model, ("starts_at",), moved)


def carry_own_dates(
    tournament: Tournament, stored: Tournament, names: Iterable[str], *, keeps_clock_times: bool
) -> None:
    """The same for the tournament's own moments, where midnight stands for a day with no hour."""
    for name in names:
        if moment := getattr(stored, name):
            local = moment.astimezone(stored.zone)
            if keeps_clock_times or local.time() == time.min:
                setattr(tournament, name, local.replace(tzinfo=tournament.zone))
                tournament.save(update_fields=[name])
