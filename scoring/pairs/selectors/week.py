"""What a league's secretary has to look at this week."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from scoring.models import LogEntry
from scoring.pairs.selectors.fixtures import Fixture, fixtures_of
from tournament.formats.resolve import State
from tournament.matches.selectors.days import day_start, start_of
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.matches.selectors.summary import PLAYABLE
from tournament.matches.selectors.weeks import with_dates
from tournament.models import Match, Tournament

DAYS = 7
MAX_LISTED = 200


@dataclass(frozen=True, slots=True)
class Week:
    disputed: list[Fixture] = field(default_factory=list)
    awaiting: list[Fixture] = field(default_factory=list)
    overdue: list[Fixture] = field(default_factory=list)  # its day has passed, or it was postponed with no date
    coming: list[Fixture] = field(default_factory=list)  # in the next seven days, or else in the next week with any
    played: list[Fixture] = field(default_factory=list)  # its result came, or its day was, in the last seven days


def week_of(tournament: Tournament) -> Week:
    stages, today = list(tournament.stages.all()), day_start(tournament)
    matches = with_dates(listed_matches(tournament)).order_by("due", "stage__number", "number")
    unplayed = matches.filter(state__in=PLAYABLE, awaits_confirmation=False)

    def listed(found: QuerySet[Match]) -> list[Fixture]:
        return fixtures_of(tournament, match_summaries(found, stages, MAX_LISTED))

    reported = listed(matches.filter(state__in=PLAYABLE, awaits_confirmation=True))
    first = unplayed.filter(due__gte=today).aggregate(first=Min("due"))["first"] or today
    until = today + timedelta(DAYS + 1)
    if first >= until:
        until = start_of(timezone.localdate(first, tournament.zone), tournament) + timedelta(DAYS)
    since = today - timedelta(DAYS)
    written = LogEntry.objects.filter(sheet__tournament=tournament, created_at__gte=since).values("sheet__match")
    is_recent = Q(pk__in=written) | Q(due__gte=since, due__lt=today + timedelta(1))
    return Week(
        disputed=[each for each in reported if each.dispute],
        awaiting=[each for each in reported if not each.dispute],
        overdue=listed(unplayed.filter(Q(due__lt=today) | Q(due=None, is_postponed=True))),
        coming=listed(unplayed.filter(due__gte=today, due__lt=until)),
        played=listed(matches.filter(is_recent, state=State.DONE.value).reverse()),
    )
