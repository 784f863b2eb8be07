"""Keeps people's calendars right when a dated match is taken from a pair, and when the same pairs are drawn again."""

from collections import defaultdict

from django.db.models import Q, QuerySet

from tournament.core.services.rows import NewRows, update_rows
from tournament.matches.selectors.matches import PLAYING_ORDER, match_summaries, with_seats
from tournament.models import CancelledFixture, Match, Tournament


def cancel_fixtures(tournament: Tournament, matches: QuerySet[Match]) -> None:
    """Notes the dates of published matches that are about to be deleted, reseated or left undated.

    Call it under the lock.
    """
    published = matches.filter(is_draft=False).order_by(*PLAYING_ORDER)
    if not tournament.starts_at:
        published = published.filter(Q(starts_at__isnull=False) | Q(round__starts_at__isnull=False))
    rows = [
        (own.entrant_id, rival.entrant_id, each.calendar_id, each.starts_at, each.has_hour)
        for each in match_summaries(published, tournament.stages.all())
        for own, rival in (each.seats, each.seats[::-1])
        if own.entrant_id and each.starts_at and not each.is_bye
    ]
    if rows:
        names = ("entrant_id", "rival_id", "calendar_id", "starts_at", "has_hour")
        NewRows.of(
            CancelledFixture, dict(zip(names, zip(*rows, strict=True), strict=True)), tournament=tournament
        ).insert()


def revive_fixtures(tournament: Tournament, drafts: QuerySet[Match]) -> None:
    """Gives each match that is about to be published the calendar id of a deleted one between the same pairs.

    Call it under the lock.
    """
    cancelled = list(tournament.cancelled_fixtures.order_by("pk").values_list("entrant", "rival", "calendar_id"))
    if not cancelled:
        return
    taken = {given or pk for pk, given in tournament.matches.values_list("pk", "calendar_id")}
    spare: dict[frozenset[int | None], list[int]] = defaultdict(list)
    for entrant, rival, calendar_id in cancelled:
        if calendar_id not in taken:
            taken.add(calendar_id)
            spare[frozenset((entrant, rival))].append(calendar_id)
    seated = with_seats(drafts.order_by(*PLAYING_ORDER)).values_list("pk", "A__entrant_id", "B__entrant_id")
    revived = {pk: [ids.pop(0)] for pk, a, b in seated if (ids := spare.get(frozenset((a, b))))}
    update_rows(Match, ("calendar_id",), revived)
