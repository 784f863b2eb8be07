"""Stores a new date that one pair proposes, and its rival's answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.pairs.selectors.fixtures import ReportedMatch, can_be_moved, fixtures_of
from scoring.pairs.services.mails import queue_news_of
from tournament.core.errors import Conflict, Forbidden, Problem, Stale
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.fixtures.services.schedule import set_fixture
from tournament.matches.selectors.matches import summary_of
from tournament.models import DateProposal, Entrant, Match

FURTHEST = timedelta(days=366)


def propose(match: Match, entrant: Entrant, starts_at: datetime, venue: str) -> None:
    """Stores a proposed date, in place of any earlier proposal, the rival's too."""
    with _own_fixture(match, entrant) as fixture:
        _check_is_to_come(starts_at)
        match.proposals.all().delete()
        match.proposals.create(entrant=entrant, starts_at=starts_at, venue=venue)
        audit(match.tournament, entrant.name, "date_proposed", match=str(fixture.summary))
        queue_news_of(match)


def accept(match: Match, entrant: Entrant, seen: int | None) -> None:
    with _own_fixture(match, entrant) as fixture:
        proposal = _as_seen(fixture, seen)
        if proposal.entrant_id == entrant.pk:
            raise Forbidden("own_proposal", _("Only the other pair can accept your proposal."))
        if proposal.is_declined:  # its proposer may have made other plans
            raise _answered()
        _check_is_to_come(proposal.starts_at)
        venue = proposal.venue or fixture.summary.own_venue
        set_fixture(match, proposal.starts_at, venue, entrant.name)
        match.proposals.all().delete()


def drop(match: Match, entrant: Entrant, seen: int | None) -> None:
    """Lets a pair take back its own proposal, or decline its rival's."""
    with _own_fixture(match, entrant) as fixture:
        proposal = _as_seen(fixture, seen)
        if proposal.entrant_id == entrant.pk:
            proposal.delete()
        else:
            proposal.is_declined = True
            proposal.save(update_fields=["is_declined"])


@contextmanager
def _own_fixture(match: Match, entrant: Entrant) -> Iterator[ReportedMatch]:
    with tournament_lock(match.tournament, score_only=True):
        [fixture] = fixtures_of(match.tournament, [summary_of(match)])
        if fixture.seat_of(entrant.pk) is None:
            raise Forbidden("other_match", _("That match is not one of your pair's."))
        if not can_be_moved(fixture.summary):
            raise Conflict("not_playable", _("That match cannot be played now."))
        yield fixture


def _as_seen(fixture: ReportedMatch, seen: int | None) -> DateProposal:
    if fixture.proposal is None or fixture.proposal.pk != seen:  # a sender that names none has seen none
        raise _answered()
    return fixture.proposal


def _answered() -> Stale:
    return Stale(_("That proposal has been answered or replaced since you opened this page."))


def _check_is_to_come(starts_at: datetime) -> None:
    if starts_at <= timezone.now():
        raise Problem("in_the_past", _("That date has passed. Propose another."))
    if starts_at > timezone.now() + FURTHEST:
        raise Problem("too_far", _("That date is more than a year away. Check its year."))
