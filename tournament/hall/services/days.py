"""A day can arrive with no write. Its first reader makes one, so that tables fill and polls are answered."""

import threading
from collections.abc import Hashable
from datetime import date

from cachetools import LRUCache
from django.db import DatabaseError
from django.db.models import Q

from tournament.core.errors import Problem
from tournament.core.services.lock import tournament_lock
from tournament.hall.services.tables import call_next, leave_tables
from tournament.matches.selectors.days import day_start, today_in
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Round, Tournament

MAX_REMEMBERED = 4096

# Only a saving: a process that forgets does the same again, to no effect.
_days_begun: LRUCache[Hashable, date] = LRUCache(MAX_REMEMBERED)
_remembering = threading.Lock()


def begin_the_day(tournament: Tournament) -> None:
    """Call it before showing tables or the queue. It leaves `tournament` with its present revisions."""
    key, today = (tournament.slug, tournament.created_at), today_in(tournament)
    with _remembering:
        if tournament.is_archived or _days_begun.get(key) == today:
            return
        _days_begun[key] = today
    try:
        _call_todays_matches(tournament)
    except (Problem, DatabaseError):  # the page can still be read, and the next reader tries again
        with _remembering:
            _days_begun.pop(key, None)


def _call_todays_matches(tournament: Tournament) -> None:
    dated_rounds = Round.objects.filter(stage__tournament=tournament, starts_at__isnull=False)
    is_dated = Q(starts_at__isnull=False) | Q(stage__in=dated_rounds.values("stage"))
    if not tournament.matches.filter(is_dated, state__in=UNFINISHED, is_draft=False).exists():
        return
    with tournament_lock(tournament):
        leave_tables(tournament, Q(called_at__lt=day_start(tournament)))
        call_next(tournament)
    tournament.refresh_from_db(fields=["revision", "outline_revision"])
