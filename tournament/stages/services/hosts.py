"""Keeps matches on their hosts' days and hours through a change of pairs, sides or a round's date."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q, QuerySet

from tournament.core.services.rows import update_rows
from tournament.hall.services.tables import call_next, leave_tables
from tournament.matches.moves import noting_moves
from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import DateProposal, Entrant, Match, Stage
from tournament.stages.selectors.seasons import Season, When, can_follow_its_round, follows_its_host, last_season


@dataclass(slots=True)
class Redating:
    """Lists the matches whose dates the organizer is to be told about."""

    dated: list[MatchSummary] = field(default_factory=list)  # new, or on another date
    undated: list[MatchSummary] = field(default_factory=list)  # new or moved, in a stage that has dates
    kept: list[MatchSummary] = field(default_factory=list)  # with a date or venue that was given for other pairs


class _Hosted(NamedTuple):
    summary: MatchSummary
    own: When | None
    at_home: When | None

    @property
    def pairs(self) -> list[int | None]:
        return [seat.entrant_id for seat in self.summary.seats]


@contextmanager
def following_hosts(stage: Stage, matches: QuerySet[Match]) -> Iterator[Redating]:
    """Redates matches whose host the enclosed change alters.

    `matches` is read before the change and after it, when the `Redating` is filled. Call it under the lock.
    """
    with noting_moves(stage.tournament, matches), _redating(stage, matches) as redating:
        yield redating


@contextmanager
def _redating(stage: Stage, matches: QuerySet[Match]) -> Iterator[Redating]:
    season = last_season(stage) if stage.system.has_home_sides else None
    before, redating = _hosted(stage, matches, season), Redating()
    yield redating
    dates: dict[int, tuple[object, bool]] = {}
    new = []
    for pk, now in _hosted(stage, matches, season).items():
        was = before.get(pk)
        follows = not was or follows_its_host(was.own, was.at_home, has_new_host=was.pairs[0] != now.pairs[0])
        follows = follows and can_follow_its_round(now.summary)
        if follows and now.own != now.at_home:
            dates[pk] = now.at_home or (None, True)
        if not was or was.summary.round != now.summary.round:
            new.append(pk)
        elif was.pairs != now.pairs and (now.summary.own_venue or (now.own and not follows)):
            redating.kept.append(now.summary)
    if dates:
        update_rows(Match, ("starts_at", "has_hour"), dates)
        Match.objects.filter(pk__in=dates).update(is_resumed=False)
        DateProposal.objects.filter(match__in=dates).delete()
        leave_tables(stage.tournament, Q(pk__in=list(dates)))
        call_next(stage.tournament)
    if dates or (new and stage.rounds.exclude(starts_at=None).exists()):
        for summary in _summaries(stage, stage.matches.filter(pk__in=[*dates, *new])):
            (redating.dated if summary.fixture_at else redating.undated).append(summary)


def _hosted(stage: Stage, matches: QuerySet[Match], season: Season | None) -> dict[int, _Hosted]:
    hosts = Entrant.objects.filter(seeds__stage=stage).in_bulk() if season else {}
    rounds = {each.number: each for each in stage.rounds.all()} if season else {}

    def at_home(summary: MatchSummary) -> When | None:
        if not (season and summary.a.entrant_id in hosts):
            return None
        night = rounds[summary.round]
        when = (night.starts_at, night.has_hour) if night.starts_at else None
        return season.at_home(hosts[summary.a.entrant_id], when, night.venue, stage.tournament.zone)

    return {
        each.id: _Hosted(each, (each.own_starts_at, each.has_hour) if each.own_starts_at else None, at_home(each))
        for each in _summaries(stage, matches)
    }


def _summaries(stage: Stage, matches: QuerySet[Match]) -> list[MatchSummary]:
    return match_summaries(matches.order_by("round__number", "number"), [stage])
