"""Carries a tournament's dates into another time zone."""

from datetime import datetime, tzinfo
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
