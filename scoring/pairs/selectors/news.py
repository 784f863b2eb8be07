"""Finds which pairs have asked for mails, and what each has to be told of a match now."""

from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum

from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from scoring.pairs.selectors.fixtures import ReportedMatch
from tournament.accounts.selectors import id_in
from tournament.matches.selectors.days import start_of
from tournament.models import PairLink


class News(StrEnum):
    RESULT = "result"
    DISPUTE = "dispute"
    PROPOSAL = "proposal"
    TOMORROW = "tomorrow"


def links_with_an_address() -> QuerySet[PairLink]:
    """Returns the links that can be written to now, whether or not their addresses are confirmed."""
    links = PairLink.objects.exclude(email="").filter(is_revoked=False, entrant__withdrawn=False)
    return links.filter(
        entrant__tournament__players_keep_score=True,
        entrant__tournament__is_archived=False,
        entrant__tournament__is_example=False,
        entrant__tournament__is_suspended=False,
    ).select_related("entrant__tournament")


def listening_links() -> QuerySet[PairLink]:
    return links_with_an_address().filter(is_email_confirmed=True)


def link_with_email_secret(secret: str) -> PairLink | None:
    """Finds it even while its link is switched off, so that its mails can always be stopped."""
    link = PairLink.objects.filter(pk=id_in(secret)).exclude(email="").select_related("entrant__tournament").first()
    return link if link and constant_time_compare(link.email_secret, secret) else None


def news_for(entrant: int, fixture: ReportedMatch) -> Iterator[tuple[News, str]]:
    """Yields each piece of news, with a value that stays the same for as long as it is the same piece."""
    summary, seat, proposal = fixture.summary, fixture.seat_of(entrant), fixture.open_proposal
    if seat is None or summary.is_done:
        return
    if fixture.is_reported:
        is_asked = seat in fixture.yet_to_answer
        if is_asked != bool(fixture.dispute):  # who disputes a result has answered
            yield News.RESULT if is_asked else News.DISPUTE, f"{fixture.seating} {fixture.position}"
        return
    if proposal and proposal.entrant_id != entrant:
        yield News.PROPOSAL, f"{proposal.pk} {proposal.starts_at.timestamp()}"
    tournament, tomorrow = summary.stage.tournament, summary.clock.tomorrow
    day = tomorrow.astimezone(tournament.zone).date()
    if summary.starts_at and tomorrow <= summary.starts_at < start_of(day + timedelta(1), tournament):
        yield News.TOMORROW, day.isoformat()
