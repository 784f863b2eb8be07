"""Works out a match's status from the match and the clock.

Every page, picture, calendar and reply takes it from here.
"""

from datetime import datetime, time, timedelta
from enum import StrEnum
from typing import Protocol

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from tournament.core.selectors.prepared import prepared
from tournament.formats.resolve import State
from tournament.matches.selectors.days import start_of
from tournament.models import Round, Stage, Tournament

IDLE = timedelta(hours=3)  # with no entry for so long, a match is stalled
NIGHT = timedelta(hours=6)  # a hall plays on past midnight, so nothing is late there until so long after its hour


class Status(StrEnum):
    WAITING = "waiting"  # for a pair, or for its round's turn
    SCHEDULED = "scheduled"
    QUEUED = "queued"
    CALLED = "called"
    LIVE = "live"
    STALLED = "stalled"
    REPORTED = "reported"
    DISPUTED = "disputed"
    POSTPONED = "postponed"
    OVERDUE = "overdue"
    DONE = "done"


class Clock:
    """Holds a tournament's time, to the minute, so that a status changes only when the minute does."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.now = timezone.now().replace(second=0, microsecond=0)
        day = timezone.localdate(self.now, tournament.zone)
        self.today, self.tomorrow = start_of(day, tournament), start_of(day + timedelta(1), tournament)

    def has_passed(self, starts_at: datetime) -> bool:
        """Returns whether that date's day is over and, in a hall, its night too."""
        return starts_at < self.today and (starts_at <= self.now - NIGHT or not self._has_tables)

    def event_date(self, stage: Stage, round_number: int, ended_at: datetime | None) -> tuple[datetime, bool] | None:
        """Returns the event's `starts_at` and `has_hour`, for a match with no date that can be played on that day.

        An event may run for weeks, so its first day is not the date of what is played, or still waits, after it.
        """
        begins = self.tournament.starts_at
        if begins is None:
            return None
        local = begins.astimezone(self.tournament.zone)
        next_day = start_of(local.date() + timedelta(1), self.tournament)
        if (ended_at or self.now) >= max(next_day, begins + NIGHT):
            return None
        place = stage.number, round_number
        if any((number, turn) < place and at >= next_day for number, turn, at in self._dated_rounds):
            return None
        return begins, local.time() != time.min

    def waits_its_turn(self, stage: Stage, round_number: int) -> bool:
        """Returns whether an undated round comes after one whose day has not come."""
        rounds = self._dated_rounds
        return any(
            number == stage.number and turn < round_number and at >= self.tomorrow for number, turn, at in rounds
        )

    @cached_property
    def _has_tables(self) -> bool:
        return self.tournament.tables.filter(in_use=True).exists()

    @cached_property
    def _dated_rounds(self) -> list[tuple[int, int, datetime]]:
        return _dated_rounds(self.tournament.pk)


class MatchFacts(Protocol):
    stage: Stage
    round: int
    round_is_open: bool
    state: str
    table: int | None
    called_at: datetime | None
    scored_at: datetime | None
    own_starts_at: datetime | None
    fixture_at: datetime | None
    is_postponed: bool
    is_resumed: bool
    is_suspended: bool
    awaits_confirmation: bool
    dispute: str

    @property
    def starts_at(self) -> datetime | None: ...


def status_of(match: MatchFacts, clock: Clock) -> Status:
    if match.state in (State.DONE, State.BYE):
        return Status.DONE
    if match.awaits_confirmation:
        return Status.DISPUTED if match.dispute else Status.REPORTED
    is_late = match.fixture_at is not None and clock.has_passed(match.fixture_at) and match.state != State.WAITING
    if match.is_postponed:
        return Status.OVERDUE if is_late else Status.POSTPONED
    if match.state == State.WAITING:
        return Status.WAITING
    if match.is_suspended:
        return Status.STALLED
    if match.state == State.LIVE:
        return Status.LIVE if match.scored_at and match.scored_at > clock.now - IDLE else Status.STALLED
    if match.table and not (is_late and match.called_at and match.called_at <= clock.now - NIGHT):
        return Status.CALLED
    return Status.OVERDUE if is_late else _before_its_call(match, clock)


def _before_its_call(match: MatchFacts, clock: Clock) -> Status:
    if match.is_resumed:
        return Status.QUEUED
    if match.starts_at and match.starts_at > clock.now:
        return Status.SCHEDULED
    if not (match.own_starts_at or match.round_is_open):
        return Status.SCHEDULED if match.fixture_at else Status.WAITING
    return Status.WAITING if not match.fixture_at and clock.waits_its_turn(match.stage, match.round) else Status.QUEUED


def is_live_or_called(clock: Clock) -> Q:
    """Returns the filter for the matches to which `status_of` gives one of these two, for lists that are paged."""
    night_ago = clock.now - NIGHT

    def has_passed(field: str) -> Q:
        return Q(**{f"{field}__isnull": False, f"{field}__lt": clock.today, f"{field}__lte": night_ago})

    is_late = has_passed("starts_at") | Q(starts_at=None) & has_passed("round__starts_at")
    is_called = Q(state=State.READY.value, table__isnull=False) & ~(is_late & Q(called_at__lte=night_ago))
    is_live = Q(state=State.LIVE.value, scored_at__gt=clock.now - IDLE)
    return (is_live | is_called) & Q(is_postponed=False, is_suspended=False, awaits_confirmation=False)


def may_have_changed(clock: Clock, since: Clock | None) -> Q:
    """Returns the filter for the matches whose status the clock alone may have changed: since then, or ever."""

    def reached(field: str, delay: timedelta = timedelta()) -> Q:
        is_new = Q(**{f"{field}__gt": since.now - delay}) if since else Q()
        return is_new & Q(**{f"{field}__lte": clock.now - delay})

    dates = ("starts_at", "round__starts_at", "tournament__starts_at")
    changed = reached("scored_at", IDLE) | reached("called_at", NIGHT)
    for field in dates:
        changed |= reached(field) | reached(field, NIGHT)
    if since is None or since.today != clock.today:
        dated_rounds = Round.objects.filter(stage__tournament=clock.tournament, starts_at__isnull=False)
        changed |= Q(starts_at__isnull=False) | Q(tournament__starts_at__isnull=False)
        changed |= Q(stage__in=dated_rounds.values("stage"))
    return changed


@prepared
def _dated_rounds(tournament: int) -> QuerySet[Round, tuple[int, int, datetime]]:
    rounds = Round.objects.filter(stage__tournament=tournament, starts_at__isnull=False).order_by()
    return rounds.values_list("stage__number", "number", "starts_at")  # type: ignore[return-value]
