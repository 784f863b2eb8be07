"""Revisions of a page's own, which stay the same while other tables score and finish."""

from hashlib import blake2b
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from tournament.core.selectors.prepared import prepared
from tournament.formats.resolve import State
from tournament.matches.selectors.days import today_in
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Slot, Tournament
from tournament.public.selectors.endings import ending_of

DIGEST_BYTES = 7

_OF_A_PAIR = (
    *("match__state", "match__table", "match__starts_at", "match__round__starts_at", "match__round__venue"),
    *("match", "match__is_postponed", "match__is_suspended", "match__awaits_confirmation", "match__ending"),
    *("match__games_a", "match__games_b", "match__winner", "match__slots__entrant__name"),
    *("match__score_a", "match__score_b", "entrant__players", "entrant__club", "entrant__withdrawn"),
    *("match__has_hour", "match__venue", "match__round__has_hour", "match__slots__entrant__venue", "side"),
    *("match__round__number", "match__round__is_open", "match__is_resumed"),
    *("match__group__name", "match__slots__entrant__withdrawn"),
)


def revision_from(tournament: Tournament, shown: object) -> int:
    """A digest of what a page shows. Unlike the tournament's revisions, it has no order."""
    everything = (shown, tournament.announcement, tournament.time_zone, tournament.preset, tournament.options)
    return int.from_bytes(blake2b(repr(everything).encode(), digest_size=DIGEST_BYTES).digest())


def pair_revision(tournament: Tournament, number: int) -> int:
    rows = sorted(_shown_of_pair(tournament.pk, number), key=repr)
    now = timezone.now()
    # Its place in the queue moves with any other match, and "at 21:30" turns into "now" by the clock alone.
    is_queued = any(state == State.READY and table is None for state, table, *_ in rows)
    to_come = [(own or of_round or now) > now for _state, _table, own, of_round, *_ in rows]
    outline = tournament.outline_revision if is_queued or not rows else None
    # Other pairs' results decide how it ends.
    ending = None if any(state in UNFINISHED for state, *_ in rows) else ending_of(tournament, number)
    return revision_from(tournament, (rows, to_come, today_in(tournament), outline, ending))


@prepared
def _shown_of_pair(tournament: int, number: int) -> QuerySet[Slot, tuple[Any, ...]]:
    slots = Slot.objects.filter(entrant__tournament=tournament, entrant__number=number, match__is_draft=False)
    return slots.values_list(*_OF_A_PAIR)
