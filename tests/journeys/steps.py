"""Provides short ways to set a scene in an event, and to read it."""

from tests.factories import enter, match_of, play_ready, summaries
from tournament.pages.public.selectors.podium import podium_of
from tournament.stages.selectors.differences import differences
from tournament.stages.selectors.progress import Progress


def stage(tournament, number=1):
    return tournament.stages.get(number=number)


def pair(tournament, name):
    return tournament.entrants.get(name=name)


def pairings(tournament, **filters):
    return [(summary.a.name, summary.b.name) for summary in summaries(tournament, **filters)]


def table_of(tournament, number=1, group=1):
    rows = Progress(tournament).standings(stage(tournament, number)).rows[group]
    return [(row.rank, row.member.name, row.record.wins) for row in rows]


def summary_of(tournament, *names, **filters):
    return summaries(tournament, pk=match_of(tournament, *names, **filters).pk)[0]


def beats(tournament, winner, loser, games=(2, 0), **filters):
    """Enters that result, in place of any that the match has."""
    summary = summary_of(tournament, winner, loser, **filters)
    line = "resultado {}-{}".format(*(games if summary.a.name == winner else games[::-1]))
    enter(summary, *(["deshacer"] if summary.has_play else []), line)


def play_a_ring(tournament, first, second, third):
    """Plays the whole stage by seed, but for one upset that leaves these three pairs level."""
    beats(tournament, third, first)
    play_ready(tournament)
    assert [summary_of(tournament, *each).winning_seat.name for each in ((first, second), (second, third))] == [
        first,
        second,
    ]


def podium(tournament):
    found = podium_of(Progress(tournament))
    return found and (found.champion.name, [each.name for each in found.second], [each.name for each in found.third])


def ranking(tournament):
    return [(place.rank, place.member.name) for place in Progress(tournament).ranking]


def kinds(tournament):
    return [(each.stage.number, each.kind) for each in differences(Progress(tournament))]
