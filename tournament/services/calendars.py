"""Applies a calendar that the organizer pasted."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from django.utils.translation import gettext as _

from tournament.calendar_text import CalendarLine
from tournament.errors import Conflict
from tournament.formats.resolve import State
from tournament.models import Match, Round, Stage
from tournament.rosters.names import search_key
from tournament.selectors.matches import MatchCard
from tournament.selectors.standings import StageStandings
from tournament.services.lock import audit, changing
from tournament.services.schedule import leave_closed_rounds
from tournament.services.tables import call_next


def apply_calendar(stage: Stage, lines: Sequence[CalendarLine], actor: str) -> None:
    """Dates rounds and, in groups and leagues, moves each match that a line names into that line's round."""
    with changing(stage.tournament):
        if stage.status == Stage.Status.PLANNED:
            raise Conflict("not_drawn", _("That stage has not been drawn."))
        fixtures = _Fixtures(stage)
        for line in lines:
            if stage.is_elimination and not stage.rounds.filter(number=line.round).exists():
                raise line.problem(_("There is no round %(number)s.") % {"number": line.round})
            night = _round(stage, line.round)
            night.starts_at, night.venue = line.starts_at or night.starts_at, line.venue or night.venue
            night.save()
            if line.pairs:
                fixtures.pin(line)
        for card, number in fixtures.moves():
            Match.objects.filter(pk=card.id).update(round=_round(stage, number))
        if stage.format == Stage.Format.GROUPS:
            stage.rounds.filter(matches=None, starts_at=None).delete()
        leave_closed_rounds(stage)
        audit(stage.tournament, actor, "calendar_pasted", stage=str(stage))
        call_next(stage.tournament)


def _round(stage: Stage, number: int) -> Round:
    is_open = stage.later_rounds_start_open
    return Round.objects.get_or_create(stage=stage, number=number, defaults={"is_open": is_open})[0]


class _Fixtures:
    """A stage's matches by their two pairs, each handed out once so that a second leg finds its own."""

    def __init__(self, stage: Stage) -> None:
        table = StageStandings(stage)
        self.stage, self.cards = stage, table.cards
        self.entrants = {str(member.number): pk for pk, member in table.members.items()}
        self.entrants |= {search_key(member.name): pk for pk, member in table.members.items()}
        self.unplaced: dict[frozenset[int | None], list[MatchCard]] = {}
        for card in self.cards:
            self.unplaced.setdefault(frozenset(seat.entrant_id for seat in card.seats), []).append(card)
        self.wanted = {card: card.round for card in self.cards}
        self.fixed = {card for card in self.cards if card.state != State.READY}
        self.has_pins = False

    def pin(self, line: CalendarLine) -> None:
        if self.stage.format != Stage.Format.GROUPS:
            raise line.problem(_("Only groups and leagues can have their matches moved between rounds."))
        for name in line.pairs:
            if search_key(name) not in self.entrants:
                raise line.problem(_("No pair in this stage is called “%(name)s”.") % {"name": name})
        left = self.unplaced.get(frozenset(self.entrants[search_key(name)] for name in line.pairs))
        if not left:
            raise line.problem(_("Those pairs have no match left to place."))
        card = left.pop(0)
        # Two whole rounds change places where they can, so that the league grows no longer.
        partner = {self.wanted[card]: line.round, line.round: self.wanted[card]}
        in_both = [each for each in self.cards if each.group == card.group and self.wanted[each] in partner]
        if self.fixed.isdisjoint(in_both):
            self.wanted.update({each: partner[self.wanted[each]] for each in in_both})
        self.wanted[card], self.has_pins = line.round, True
        self.fixed.add(card)

    def moves(self) -> list[tuple[MatchCard, int]]:
        """The calendar's own, then those of matches that it displaces, each to the first round with both pairs free."""
        if not self.has_pins:
            return []
        rounds = {card: self.wanted[card] for card in self.fixed}
        busy = Counter((seat.entrant_id, number) for card, number in rounds.items() for seat in card.seats)

        def place(card: MatchCard, number: int) -> bool:
            is_free = not any(busy[seat.entrant_id, number] for seat in card.seats)
            if is_free:
                rounds[card] = number
                busy.update((seat.entrant_id, number) for seat in card.seats)
            return is_free

        displaced = [card for card in self.cards if card not in rounds and not place(card, self.wanted[card])]
        for card in displaced:
            next(number for number in count(min(each.round for each in displaced)) if place(card, number))
        return [(card, number) for card, number in rounds.items() if number != card.round]
