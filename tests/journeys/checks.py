"""Checks what must always hold in any event."""

from collections import Counter

from tests.factories import summaries
from tournament.formats.resolve import resolve
from tournament.matches.selectors.days import tomorrow_in
from tournament.models import Tournament
from tournament.setup.services.listing import refresh_listing
from tournament.stages.selectors.seating import StoredBracket


def at_tables(tournament):
    return {
        summary.table: summary for summary in summaries(tournament, state__in=["ready", "live"], table__isnull=False)
    }


def is_for_a_later_day(summary):
    tomorrow = tomorrow_in(summary.stage.tournament)
    if summary.starts_at:
        return summary.starts_at >= tomorrow
    return summary.stage.rounds.filter(number__lt=summary.round, starts_at__gte=tomorrow).exists()


def check_event(tournament):
    open_summaries = summaries(tournament, state__in=["ready", "live"])
    called = [summary for summary in open_summaries if summary.table]
    seated = Counter(seat.name for summary in called for seat in summary.seats)
    assert max(seated.values(), default=1) == 1, "a pair is at two tables"
    assert len({summary.table for summary in called}) == len(called), "two matches share a table"
    if len(called) < tournament.tables.filter(in_use=True).count():
        busy = set(seated) | {seat.name for summary in open_summaries if summary.has_play for seat in summary.seats}
        idle = [summary for summary in open_summaries if summary.round_is_open and not summary.is_postponed]
        idle = [summary for summary in idle if not is_for_a_later_day(summary)]
        assert not [summary for summary in idle if busy.isdisjoint([summary.a.name, summary.b.name])], "a table is idle"
    listing = Tournament.objects.filter(pk=tournament.pk).values_list("phase", "search_text")
    stored = listing.get()
    refresh_listing(tournament.pk)
    assert listing.get() == stored, "the home page's columns are outdated"
    for stage in tournament.stages.all():
        bracket = StoredBracket(stage, whole=True)
        assert resolve(bracket, bracket.slots) == {}, "stored seats differ from a fresh resolve"
