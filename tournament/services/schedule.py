"""Dates, venues, open rounds and postponements."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.calendar_text import CalendarLine
from tournament.errors import Conflict, Problem
from tournament.formats.resolve import State
from tournament.models import Match, Round, Stage
from tournament.rosters.names import search_key
from tournament.selectors.matches import UNFINISHED, card_of
from tournament.selectors.standings import StageStandings
from tournament.services.lock import audit, changing
from tournament.services.tables import call_next


def set_round(stage: Stage, number: int, starts_at: datetime | None, venue: str, actor: str) -> None:
    with changing(stage.tournament):
        if not stage.rounds.filter(number=number).update(starts_at=starts_at, venue=venue):
            raise _no_such_round(number)
        audit(stage.tournament, actor, "round_scheduled", stage=str(stage), round=number)


def open_round(stage: Stage, number: int, actor: str) -> None:
    """Only one round is open at a time. A match begun in another can still be finished."""
    with changing(stage.tournament):
        if not stage.rounds.filter(number=number).update(is_open=True):
            raise _no_such_round(number)
        stage.rounds.exclude(number=number).update(is_open=False)
        stage.matches.filter(state=State.READY.value, round__is_open=False, starts_at=None).update(
            table=None, called_at=None
        )
        Stage.objects.filter(pk=stage.pk).update(opens_by_round=True)
        audit(stage.tournament, actor, "round_opened", stage=str(stage), round=number)
        call_next(stage.tournament)


def round_to_open(stage: Stage) -> int | None:
    """The next one, once nothing is left to play in the open one."""
    pending = stage.matches.filter(state__in=UNFINISHED, is_postponed=False)
    if not stage.opens_by_round or pending.filter(round__is_open=True).exists():
        return None
    first: int | None = pending.aggregate(first=Min("round__number"))["first"]
    return first


def postpone(match: Match, until: datetime | None, actor: str) -> None:
    """It leaves its table and the queue until it is resumed or called by hand."""
    with changing(match.tournament):
        pending = Match.objects.filter(pk=match.pk, state__in=UNFINISHED)
        if not pending.update(is_postponed=True, starts_at=until, table=None, called_at=None):
            raise Conflict("match_over", _("That match has ended."))
        audit(match.tournament, actor, "match_postponed", match=str(card_of(match)))
        call_next(match.tournament)


def resume(match: Match, actor: str) -> None:
    """With a time of its own, it can be called although its round has closed meanwhile."""
    with changing(match.tournament):
        postponed = Match.objects.filter(pk=match.pk, is_postponed=True)
        postponed.filter(round__is_open=False).update(starts_at=timezone.now())
        postponed.update(is_postponed=False)
        audit(match.tournament, actor, "match_resumed", match=str(card_of(match)))
        call_next(match.tournament)


def apply_calendar(stage: Stage, lines: Sequence[CalendarLine], actor: str) -> None:
    """Dates rounds and, in groups and leagues, moves each match that a line names into that line's round."""
    with changing(stage.tournament):
        if stage.status == Stage.Status.PLANNED:
            raise Conflict("not_drawn", _("That stage has not been drawn."))
        fixtures = _Fixtures(stage)
        for line in lines:
            if not line.pairs and stage.is_elimination and not stage.rounds.filter(number=line.round).exists():
                raise _no_such_round(line.round)
            is_open = not stage.opens_by_round or stage.format == Stage.Format.SWISS
            night, _created = Round.objects.get_or_create(stage=stage, number=line.round, defaults={"is_open": is_open})
            night.starts_at, night.venue = line.starts_at or night.starts_at, line.venue or night.venue
            night.save()
            if line.pairs:
                Match.objects.filter(pk=fixtures.take(line)).update(round=night)
        if stage.format == Stage.Format.GROUPS:
            stage.rounds.filter(matches=None, starts_at=None).delete()
        stage.matches.filter(state=State.READY.value, round__is_open=False, starts_at=None).update(
            table=None, called_at=None
        )
        audit(stage.tournament, actor, "calendar_pasted", stage=str(stage))
        call_next(stage.tournament)


class _Fixtures:
    """A stage's matches by their two pairs, each handed out once so that a second leg finds its own."""

    def __init__(self, stage: Stage) -> None:
        table = StageStandings(stage)
        self.stage = stage
        self.entrants = {str(member.number): pk for pk, member in table.members.items()}
        self.entrants |= {search_key(member.name): pk for pk, member in table.members.items()}
        self.matches: dict[frozenset[int | None], list[int]] = {}
        for card in table.cards:
            self.matches.setdefault(frozenset(seat.entrant_id for seat in card.seats), []).append(card.id)

    def take(self, line: CalendarLine) -> int:
        if self.stage.format != Stage.Format.GROUPS:
            raise line.problem(_("Only groups and leagues can have their matches moved between rounds."))
        for name in line.pairs:
            if search_key(name) not in self.entrants:
                raise line.problem(_("No pair in this stage is called “%(name)s”.") % {"name": name})
        left = self.matches.get(frozenset(self.entrants[search_key(name)] for name in line.pairs))
        if not left:
            raise line.problem(_("Those pairs have no match left to place."))
        return left.pop(0)


def _no_such_round(number: int) -> Problem:
    return Problem("no_such_round", _("There is no round %(number)s.") % {"number": number})
