"""Dates, venues, open rounds and postponements."""

from datetime import datetime

from django.db.models import Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.errors import Conflict, Problem
from tournament.formats.resolve import State
from tournament.models import Match, Stage
from tournament.selectors.matches import PLAYABLE, UNFINISHED, card_of
from tournament.services.lock import audit, changing
from tournament.services.tables import call_next


def set_round(stage: Stage, number: int, starts_at: datetime | None, venue: str, actor: str) -> None:
    with changing(stage.tournament):
        if not stage.rounds.filter(number=number).update(starts_at=starts_at, venue=venue):
            raise _no_such_round(number)
        audit(stage.tournament, actor, "round_scheduled", stage=str(stage), round=number)


def open_round(stage: Stage, number: int, actor: str) -> None:
    """Only one round is open at a time. What the last one leaves unplayed is postponed, so that it stays in sight."""
    with changing(stage.tournament):
        left_behind(stage, number).update(is_postponed=True, table=None, called_at=None)
        if not stage.rounds.filter(number=number).update(is_open=True):
            raise _no_such_round(number)
        stage.rounds.exclude(number=number).update(is_open=False)
        leave_closed_rounds(stage)
        Stage.objects.filter(pk=stage.pk).update(opens_by_round=True)
        audit(stage.tournament, actor, "round_opened", stage=str(stage), round=number)
        call_next(stage.tournament)


def left_behind(stage: Stage, number: int) -> QuerySet[Match]:
    """The matches that opening this round would postpone."""
    unplayed = stage.matches.filter(state=State.READY.value, is_postponed=False, starts_at=None)
    return unplayed.filter(round__is_open=True, round__number__lt=number)


def round_to_open(stage: Stage) -> int | None:
    """The next one, once nothing can be played in the open one. It is an earlier one if a match there has reopened."""
    pending = stage.matches.filter(state__in=PLAYABLE, is_postponed=False)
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


def leave_closed_rounds(stage: Stage) -> None:
    """Takes their matches off the tables, but for those that have begun or have a time of their own."""
    closed = stage.matches.filter(state=State.READY.value, round__is_open=False, starts_at=None)
    closed.update(table=None, called_at=None)


def _no_such_round(number: int) -> Problem:
    return Problem("no_such_round", _("There is no round %(number)s.") % {"number": number})
