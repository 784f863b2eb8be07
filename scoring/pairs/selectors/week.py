"""Lists what a league's secretary has to look at this week."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import F, Min, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from scoring.pairs.selectors.fixtures import ReportedMatch, fixtures_of
from tournament.formats.resolve import State
from tournament.matches.selectors.days import start_of
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.matches.selectors.status import Clock, Status
from tournament.matches.selectors.summary import PLAYABLE
from tournament.matches.selectors.weeks import with_dates
from tournament.models import Match, Tournament

DAYS = 7
MAX_LISTED = 200


@dataclass(frozen=True, slots=True)
class Week:
    disputed: list[ReportedMatch] = field(default_factory=list)
    awaiting: list[ReportedMatch] = field(default_factory=list)
    stalled: list[ReportedMatch] = field(default_factory=list)
    overdue: list[ReportedMatch] = field(default_factory=list)  # also those that were postponed with no date
    coming: list[ReportedMatch] = field(
        default_factory=list
    )  # live, in the next seven days, or in the next week with any
    played: list[ReportedMatch] = field(default_factory=list)  # its result came, or its day was, in the last seven days

    def section_of(self, fixture: ReportedMatch) -> list[ReportedMatch] | None:
        summary = fixture.summary
        sections = {
            Status.DISPUTED: self.disputed,
            Status.REPORTED: self.awaiting,
            Status.STALLED: self.stalled,
            Status.OVERDUE: self.overdue,
            Status.POSTPONED: self.coming if summary.starts_at else self.overdue,
            Status.LIVE: self.coming,
            Status.DONE: self.played,
        }
        return sections.get(summary.status, self.coming if summary.starts_at else None)


def week_of(tournament: Tournament) -> Week:
    stages, today, week = list(tournament.stages.all()), Clock(tournament).today, Week()
    matches = with_dates(listed_matches(tournament)).order_by(F("due").asc(nulls_last=True), "stage__number", "number")
    has_begun = Q(state=State.LIVE.value) | Q(is_suspended=True)
    unplayed = matches.filter(state__in=PLAYABLE).exclude(has_begun)
    day = Coalesce("due", "tournament__starts_at")
    ahead = unplayed.exclude(due=None, is_postponed=True).alias(day=day).filter(day__gte=today)
    first = ahead.aggregate(first=Min(day))["first"] or today
    until = today + timedelta(DAYS + 1)
    if first >= until:
        until = start_of(timezone.localdate(first, tournament.zone), tournament) + timedelta(DAYS)
    since = today - timedelta(DAYS)
    is_recent = Q(ended_at__gte=since) | Q(scored_at__gte=since) | Q(due__gte=since, due__lt=today + timedelta(1))
    candidates: list[QuerySet[Match]] = [
        matches.filter(state__in=PLAYABLE, awaits_confirmation=True),
        matches.filter(has_begun, state__in=PLAYABLE, awaits_confirmation=False),
        unplayed.filter(Q(due__lt=today) | Q(due=None, is_postponed=True)),
        ahead.filter(day__lt=until),
        matches.filter(is_recent, state=State.DONE.value).reverse(),
    ]
    summaries = [summary for found in candidates for summary in match_summaries(found, stages, MAX_LISTED)]
    for fixture in fixtures_of(tournament, summaries):
        if (section := week.section_of(fixture)) is not None and len(section) < MAX_LISTED:
            section.append(fixture)
    return week
