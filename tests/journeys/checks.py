"""What must hold at every moment of any event."""

from collections import Counter

from tests.factories import cards
from tournament.formats.resolve import resolve
from tournament.stages.selectors.seating import StoredBracket


def at_tables(tournament):
    return {card.table: card for card in cards(tournament, state__in=["ready", "live"], table__isnull=False)}


def check_event(tournament):
    open_cards = cards(tournament, state__in=["ready", "live"])
    called = [card for card in open_cards if card.table]
    seated = Counter(seat.name for card in called for seat in card.seats)
    assert max(seated.values(), default=1) == 1, "a pair is at two tables"
    assert len({card.table for card in called}) == len(called), "two matches share a table"
    if len(called) < tournament.tables.filter(in_use=True).count():
        busy = set(seated) | {seat.name for card in open_cards if card.has_play for seat in card.seats}
        idle = [card for card in open_cards if card.round_is_open and not card.is_postponed]
        assert not [card for card in idle if busy.isdisjoint([card.a.name, card.b.name])], "a table is idle"
    for stage in tournament.stages.all():
        bracket = StoredBracket(stage, whole=True)
        assert resolve(bracket, bracket.slots) == {}, "stored seats differ from a fresh resolve"
