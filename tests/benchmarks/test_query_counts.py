"""The work behind a request does not grow with the event or the match. Times are the benchmark's business."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.sheets.services import log
from tests.benchmarks.play import LONG_TRUC, long_truc
from tests.factories import JUDGE, TournamentFactory, judge_client, summaries
from tests.tablets import TabletClient
from tournament.core.services.lock import mark_outline_changed
from tournament.hall.services.clock import follow_the_clock
from tournament.models import Match

pytestmark = pytest.mark.django_db


def queries_of(request, *arguments):
    with CaptureQueriesContext(connection) as captured:
        assert request(*arguments).status_code == 200
    return count(captured)


def count(captured):
    return sum("SAVEPOINT" not in (query["sql"] or "") for query in captured)  # a kept plan is logged with no text


class Table:
    """A judge at a tournament's first table."""

    def __init__(self, tournament):
        self.tablet = TabletClient(judge_client(tournament, [1]), f"/judge/{tournament.slug}/table/1/")
        self.sheet = tournament.sheets.get()

    def queries_of_tap(self, line):
        with CaptureQueriesContext(connection) as captured:
            self.tablet.tap(line)
        assert self.tablet.lines[-1].startswith(line)
        return count(captured)


def swiss_after_a_round(pairs):
    """The results are stored directly: standings read no log, and entering each would take far longer."""
    tournament = TournamentFactory(pairs=pairs, stages=[{"format": "swiss", "swiss_rounds": 5}])
    Match.objects.filter(tournament=tournament).update(
        state="done", has_play=True, ending="points", winner="A", games_a=2
    )
    assert len(summaries(tournament, state="done")) == pairs // 2
    return tournament


@pytest.mark.parametrize("pairs", [16, 500])
def test_standings(client, pairs, time_machine):
    """Afresh, and then for a second reader. The clock stands still, since some of what is cached expires with it."""
    time_machine.move_to("2027-03-19 18:30+00:00", tick=False)
    tournament, counts = swiss_after_a_round(pairs), []
    follow_the_clock(tournament)
    for path in (f"/t/{tournament.slug}/standings/", f"/api/v1/tournaments/{tournament.slug}/standings"):
        mark_outline_changed(tournament.pk)
        counts += [queries_of(client.get, path) for _ in range(2)]
    assert counts == [10, 3, 6, 2]


@pytest.mark.parametrize(("pairs", "at_the_end"), [(16, 34), (1024, 34), (1000, 35)])
def test_a_first_entry_a_later_one_and_the_one_that_ends_the_match(pairs, at_the_end):
    """Among 1,000 pairs the winner meets one who had a bye, whose seat takes one more query.

    The first entry changes the outline, so the next one looks for warnings again.
    """
    table = Table(TournamentFactory(game="cuarenta", pairs=pairs, tables=4))
    lines = ("caida A", "limpia B", "caida B", "resultado 2-0")
    assert [table.queries_of_tap(line) for line in lines] == [21, 15, 14, at_the_end]


def test_the_400th_entry_takes_fewer_than_the_first():
    first, *between, last = long_truc(400)
    table = Table(TournamentFactory(pairs=2, tables=1, **LONG_TRUC))
    at_first = table.queries_of_tap(first)
    log.enter(table.sheet, log.Tap("between", between), JUDGE)
    table.tablet.sync()
    assert (at_first, table.queries_of_tap(last)) == (19, 14)
