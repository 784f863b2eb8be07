"""Starts, pauses and lengthens matches' clocks, and ends the wait for a called match's pairs."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.services.rows import update_row
from tournament.matches.selectors.matches import match_summaries, matches_under_way, summary_of
from tournament.matches.selectors.summary import MatchSummary
from tournament.matches.selectors.timing import MatchClock
from tournament.models import Match, Stage
from tournament.models.tournament import MAX_MINUTES


class ClockAction(StrEnum):
    START = "start"  # a clock that has started is left as it is
    RESTART = "restart"
    PAUSE = "pause"
    RESUME = "resume"
    ADD = "add"


def set_round_clocks(stage: Stage, round_number: int, action: ClockAction, actor: str, minutes: int = 0) -> list[int]:
    """Acts on the clocks of a round's matches that are under way, and returns those matches' ids."""
    with tournament_lock(stage.tournament):
        matches = matches_under_way(stage.tournament).filter(stage=stage, round__number=round_number)
        summaries = _timed(stage, matches)
        if _apply(summaries, action, minutes):
            subject = f"{stage} · {summaries[0].round_name}"
            audit(stage.tournament, actor, f"clock_{action}", subject=subject, minutes=minutes)
        return [each.id for each in summaries]


def set_match_clock(match: Match, action: ClockAction, actor: str, minutes: int = 0) -> None:
    with tournament_lock(match.tournament):
        summaries = _timed(match.stage, Match.objects.filter(pk=match.pk))
        if _apply(summaries, action, minutes):
            audit(match.tournament, actor, f"clock_{action}", subject=str(summaries[0]), minutes=minutes)


def note_pairs_present(match: Match, actor: str) -> None:
    """Ends the wait for a match's pairs. A match that is scored on paper gives no other sign of having begun."""
    with tournament_lock(match.tournament):
        if matches_under_way(match.tournament).filter(pk=match.pk, pairs_are_present=False).exists():
            update_row(Match, match.pk, pairs_are_present=True)
            audit(match.tournament, actor, "pairs_present", match=str(summary_of(match)))


def _timed(stage: Stage, matches: QuerySet[Match]) -> list[MatchSummary]:
    """Returns those of the matches that have a clock, by the stage's settings as they are now."""
    stages = list(stage.tournament.stages.filter(pk=stage.pk, minutes__isnull=False))
    if not stages:
        raise Conflict("no_clock", _("That stage has no time limit. Give it one in its settings."))
    summaries = [each for each in match_summaries(matches, stages) if each.match_clock]
    if not summaries:
        raise Conflict("no_clock", _("No match is being played there now, so there is no clock to set."))
    return summaries


def _apply(summaries: Sequence[MatchSummary], action: ClockAction, minutes: int) -> bool:
    """Stores what the action does to each clock, and returns whether it changed any."""
    if action is ClockAction.ADD and not 0 < abs(minutes) <= MAX_MINUTES:
        raise Problem("bad_minutes", _("Give the minutes to add, up to %(limit)s.") % {"limit": MAX_MINUTES})
    now, has_changed = timezone.now(), False
    for summary in summaries:
        assert summary.match_clock
        limit = timedelta(minutes=summary.stage.minutes or 0)
        after = _after(summary.match_clock, action, timedelta(minutes=minutes), limit, now)
        if after != summary.match_clock:
            stored = {"clock_started_at": after.started_at, "clock_paused_at": after.paused_at}
            update_row(Match, summary.id, clock_added_seconds=round((after.allowed - limit).total_seconds()), **stored)
            has_changed = True
    return has_changed


def _after(clock: MatchClock, action: ClockAction, added: timedelta, limit: timedelta, now: datetime) -> MatchClock:
    started_at = clock.started_at if clock.started_at and clock.started_at <= now else None  # its hour may be ahead
    if action is ClockAction.RESTART:
        return MatchClock(limit, now)
    if action is ClockAction.START and not started_at:
        return MatchClock(clock.allowed, now)
    if action is ClockAction.PAUSE and clock.ends_at:
        return MatchClock(clock.allowed, started_at or now, now)
    if action is ClockAction.RESUME and clock.paused_at:
        return MatchClock(clock.allowed + (now - clock.paused_at), started_at)
    if action is ClockAction.ADD:
        # Once time is up, five more minutes are five from now.
        overrun = max(-clock.left_at(now), timedelta()) if added > timedelta() else timedelta()
        return MatchClock(max(clock.allowed + overrun + added, timedelta()), clock.started_at, clock.paused_at)
    return clock
