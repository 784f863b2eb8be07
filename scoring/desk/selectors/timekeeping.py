"""Reads the rounds' clocks for the desk, and estimates when the night will end."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import accumulate
from math import ceil

from django.db.models import Count, Max
from django.db.models.functions import Coalesce
from django.utils import timezone, translation

from rules_engine.state import Ending
from tournament.core.cache import RevisionCache
from tournament.formats.base import Bracket
from tournament.formats.groups import plan_groups
from tournament.formats.plan import Origin
from tournament.formats.resolve import State
from tournament.matches.selectors.days import tomorrow_in
from tournament.matches.selectors.matches import listed_matches, match_summaries, matches_under_way
from tournament.matches.selectors.status import NIGHT
from tournament.matches.selectors.summary import UNFINISHED, MatchSummary
from tournament.matches.selectors.timing import MatchClock
from tournament.models import Stage, Tournament
from tournament.stages.selectors.progress import Progress

ROUNDED_TO_SECONDS = 300
SHORTEST_MATCH = timedelta(minutes=2)  # a quicker result was played before its match was called


@dataclass(frozen=True, slots=True)
class RoundClocks:
    """Holds the matches of a round that are under way against the clock."""

    matches: list[MatchSummary]

    @property
    def first(self) -> MatchSummary:
        return self.matches[0]

    @property
    def clocks(self) -> list[MatchClock]:
        return [each.match_clock for each in self.matches if each.match_clock]

    @property
    def shared(self) -> MatchClock | None:
        """Returns the clock that all of them show, if they show the same."""
        return self.clocks[0] if len(set(self.clocks)) == 1 else None

    @property
    def states(self) -> set[str]:
        return {clock.for_a_browser["state"] for clock in self.clocks}


@dataclass(frozen=True, slots=True)
class NightsEnd:
    at: datetime
    minutes_a_match: int
    matches_timed: int  # those that have ended tonight
    is_whole: bool  # or else there is more to play, whose length cannot be told yet


@dataclass(frozen=True, slots=True)
class _Ahead:
    """Holds what is still to be played after the matches that are under way."""

    sittings: int
    is_whole: bool
    lengths: list[timedelta]  # of the matches that have ended tonight


_ahead: RevisionCache[_Ahead] = RevisionCache()


def under_way(progress: Progress) -> list[MatchSummary]:
    """Returns the matches under way, in a tournament that plays against the clock. In any other it reads nothing."""
    if not any(stage.minutes for stage in progress.stages):
        return []
    return match_summaries(matches_under_way(progress.tournament), progress.stages)


def round_clocks(summaries: Iterable[MatchSummary]) -> list[RoundClocks]:
    rounds: dict[tuple[int, int], list[MatchSummary]] = {}
    for summary in summaries:
        if summary.match_clock:
            rounds.setdefault((summary.stage.number, summary.round), []).append(summary)
    return [RoundClocks(rounds[key]) for key in sorted(rounds)]


def nights_end(progress: Progress, playing: Sequence[MatchSummary]) -> NightsEnd | None:
    """Estimates when the last of tonight's matches will end, if they go on lasting what they have so far."""
    limits = [stage.minutes for stage in progress.stages if stage.minutes]
    if not limits or not progress.published:
        return None
    tournament, now = progress.tournament, timezone.now()
    ahead = _ahead.get(tournament, lambda: _read_ahead(progress, playing), version=int(now.timestamp()) // 60)
    # The first matches to end are the short ones, so those in play count too, as lasting all their time.
    running = [
        timedelta(minutes=each.stage.minutes or 0) + max(-clock.left_at(now), timedelta())
        for each in playing
        if (clock := each.match_clock) and clock.started_at
    ]
    timed = [each for each in ahead.lengths if each >= SHORTEST_MATCH]
    lengths = [*timed, *running]
    pace = sum(lengths, timedelta()) / len(lengths) if lengths else timedelta(minutes=limits[0])
    if not (playing or ahead.sittings):
        return None
    free_at = max([now, *(_expected_end(each, pace, now) for each in playing)])
    seconds = ceil((free_at + ahead.sittings * pace).timestamp() / ROUNDED_TO_SECONDS) * ROUNDED_TO_SECONDS
    at = datetime.fromtimestamp(seconds, tournament.zone)
    return NightsEnd(at, round(pace / timedelta(minutes=1)), len(timed), ahead.is_whole)


def _expected_end(summary: MatchSummary, pace: timedelta, now: datetime) -> datetime:
    if clock := summary.match_clock:
        return max(now, clock.started_at or now) + clock.left_at(now)
    return (summary.awaited_since or now) + pace


def _read_ahead(progress: Progress, playing: Sequence[MatchSummary]) -> _Ahead:
    tournament = progress.tournament
    tables = tournament.tables.filter(in_use=True).count()
    left = listed_matches(tournament).filter(state__in=UNFINISHED, is_postponed=False, awaits_confirmation=False)
    left = left.exclude(pk__in=[each.id for each in playing])
    later = left.alias(day=Coalesce("starts_at", "round__starts_at", "tournament__starts_at"))
    later = later.filter(day__gte=tomorrow_in(tournament))
    tonight = left.exclude(pk__in=later.values("pk")).order_by().values_list("round__number").annotate(Count("pk"))
    sittings, is_whole = _sittings(dict(tonight), tables), True
    if not later.exists():  # or else what is not drawn yet comes after those, on another day
        more, is_whole = _sittings_not_drawn(progress, tables)
        sittings += more
    return _Ahead(sittings, is_whole, _lengths_tonight(tournament))


def _sittings(by_round: dict[int, int], tables: int) -> int:
    """Returns how many times the tables must be filled. No round can end before the one that it follows."""
    counts = [by_round[number] for number in sorted(by_round)]
    return max(
        (ceil(so_far / (tables or so_far)) + len(counts) - done for done, so_far in enumerate(accumulate(counts), 1)),
        default=0,
    )


def _sittings_not_drawn(progress: Progress, tables: int) -> tuple[int, bool]:
    """Returns the sittings of the rounds and the stages that are still to be drawn, and whether all could be told."""
    sittings, size = 0, 0
    for stage in progress.chain:
        is_main = stage.role == Stage.Role.MAIN
        own = stage.seeds.count() or (size if is_main else 0)
        through = (stage.advance or 0) * stage.group_count + stage.best_runners_up
        if progress.step_in(stage):
            more = _sittings_of(stage, own, through, tables) if own > 1 else None
            if more is None:
                return sittings, False
            sittings += more
        size = through if is_main else size + through
    return sittings, True


def _sittings_of(stage: Stage, size: int, through: int, tables: int) -> int | None:
    system = stage.system
    if system.pairs_by_round:
        rounds = system.round_count(stage, size)
        paired = stage.matches.filter(is_draft=False).aggregate(last=Max("round__number"))["last"] or 0
        return None if rounds is None else max(rounds - paired, 0) * _sittings({1: size // 2}, tables)
    if stage.is_published:
        return 0
    if system.misfit(stage, size, translation):
        return None
    if isinstance(system, Bracket):
        plan = system.plan(stage, size, through or 1).matches
    else:
        plan = plan_groups(size, stage.group_count, legs=stage.legs)
    played = (each for each in plan if all(source.origin is not Origin.BYE for source in each.sources))
    return _sittings(Counter(each.round for each in played), tables)


def _lengths_tonight(tournament: Tournament) -> list[timedelta]:
    ended = tournament.matches.filter(state=State.DONE.value).exclude(ending__in=("", Ending.WALKOVER.value))
    timed = ended.annotate(began=Coalesce("clock_started_at", "called_at")).filter(began__gt=timezone.now() - NIGHT)
    rows = timed.filter(ended_at__isnull=False).values_list("began", "ended_at", "clock_added_seconds")
    lengths = (end - began - timedelta(seconds=max(added, 0)) for began, end, added in rows)  # a pause will not recur
    return [length for length in lengths if length > timedelta()]
