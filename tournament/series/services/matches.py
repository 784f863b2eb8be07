"""Tells what a series knows of the two pairs in a match."""

from collections.abc import Sequence

from tournament.formats.ratings import Played, Team
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Tournament
from tournament.series.selectors.counts import SeriesCount
from tournament.series.selectors.naming import SeriesReader, ShownMatch
from tournament.series.selectors.people import team_of
from tournament.series.services.counting import count_of
from tournament.series.services.seeding import team_in

MAX_MEETINGS = 10


def chances_before(tournament: Tournament, summaries: Sequence[MatchSummary]) -> dict[int, float]:
    """Returns side A's chance by the ratings, in each match that has a rated player."""
    if not (summaries and tournament.series):
        return {}
    count = count_of(tournament.series)
    return {
        match: count.ratings.chance(a, b)
        for match, (a, b) in _teams(count, tournament, summaries).items()
        if any(map(count.ratings.steps, (*a, *b)))
    }


def meetings_shown(tournament: Tournament, summary: MatchSummary) -> list[ShownMatch]:
    if tournament.series is None:
        return []
    reader = SeriesReader(count_of(tournament.series))
    return [reader.match(played) for played in _earlier_meetings(reader, tournament, summary)]


def _earlier_meetings(reader: SeriesReader, tournament: Tournament, summary: MatchSummary) -> list[Played]:
    """Returns the matches in which any of one pair faced any of the other, the latest first."""
    count = reader.count
    found: dict[int, Played] = {}
    for a, b in _teams(count, tournament, [summary]).values():
        for who in set(a) - reader.hidden:
            for step in count.ratings.steps(who):
                if step.played.match == summary.id:
                    break
                if not (set(b) - reader.hidden).isdisjoint(step.played.teams[1 - step.side]):
                    found[step.played.match] = step.played
    order = list(count.editions)
    return sorted(found.values(), key=lambda each: (order.index(each.tournament), each.day))[::-1][:MAX_MEETINGS]


def _teams(count: SeriesCount, tournament: Tournament, summaries: Sequence[MatchSummary]) -> dict[int, list[Team]]:
    seated = [each for each in summaries if each.a.entrant_id and each.b.entrant_id]
    entrants = tournament.entrants.in_bulk([seat.entrant_id for each in seated for seat in each.seats])

    def team(entrant: int, lineup: Sequence[str]) -> Team:
        pair = entrants[entrant]
        return team_of(count.people.all_of(entrant, lineup), pair.name) if lineup else team_in(count, pair)

    return {
        each.id: [team(seat.entrant_id or 0, seat.lineup["players"] if seat.lineup else ()) for seat in each.seats]
        for each in seated
    }
