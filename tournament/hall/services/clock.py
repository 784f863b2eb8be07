"""Notices when time has changed a match's status.

No request is writing then, so the first reader to notice makes a write, and polls get the news.
"""

import threading
from collections.abc import Hashable

from cachetools import LRUCache
from django.db import DatabaseError
from django.db.models import Q

from tournament.core.errors import Problem
from tournament.core.services.lock import tournament_lock
from tournament.hall.services.tables import call_next, leave_tables
from tournament.matches.selectors.status import Clock, may_have_changed
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Tournament

MAX_REMEMBERED = 4096

# Only a saving: a process that forgets does the same again, to no effect.
_last_looks: LRUCache[Hashable, Clock] = LRUCache(MAX_REMEMBERED)
_remembering = threading.Lock()


def follow_the_clock(tournament: Tournament) -> None:
    """Raises the revisions, in `tournament` too, and fills the tables, if time has changed any match's status.

    Call it before showing matches. It looks once a minute.
    """
    key, clock = (tournament.slug, tournament.created_at), Clock(tournament)
    with _remembering:
        last = _last_looks.get(key)
        if tournament.is_archived or (last and last.now == clock.now):
            return
        _last_looks[key] = clock
    try:
        _catch_up(clock, last if last and last.now < clock.now else None)
    except (Problem, DatabaseError):  # the page can still be read, and the next reader tries again
        with _remembering:
            _last_looks.pop(key, None)


def _catch_up(clock: Clock, since: Clock | None) -> None:
    tournament = clock.tournament
    if not tournament.matches.filter(may_have_changed(clock, since), state__in=UNFINISHED, is_draft=False).exists():
        return
    with tournament_lock(tournament):
        leave_tables(tournament, Q(called_at__lt=clock.today))
        call_next(tournament)
    tournament.refresh_from_db(fields=["revision", "outline_revision"])
