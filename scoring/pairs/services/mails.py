"""Keeps the address that a pair gives, and queues its mails."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.pairs import letters
from scoring.pairs.selectors.fixtures import fixtures_of
from scoring.pairs.selectors.news import News, listening_links, news_for
from tournament.core.errors import Conflict
from tournament.core.selectors.site import has_mail_server
from tournament.core.services.lock import write_lock
from tournament.core.services.mail import check_may_ask_for_mail, queue_mail
from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import UNFINISHED
from tournament.matches.selectors.weeks import with_dates
from tournament.models import Match, PairLink, Slot, Tournament
from tournament.models.access import NO_EMAIL

LOOK_AHEAD = timedelta(hours=50)  # to the end of tomorrow, in any time zone


def offers_mails(tournament: Tournament) -> bool:
    return has_mail_server() and not (tournament.is_example or tournament.is_archived)


def give_address(link: PairLink, email: str, client: str) -> None:
    """Stores an address in place of any other, and asks it to confirm. `client` is the sender's IP address."""
    if not offers_mails(link.entrant.tournament):
        raise Conflict("no_mails", _("This tournament sends no e-mails."))
    with write_lock():
        check_may_ask_for_mail(email, client)
        if _as_read(link).update(email=email, email_language=get_language(), is_email_confirmed=False):
            queue_mail(letters.confirmation, link.pk)


def confirm_address(link: PairLink) -> None:
    with write_lock():
        _as_read(link).filter(email=link.email).update(is_email_confirmed=True)


def forget_address(link: PairLink) -> None:
    with write_lock():
        _as_read(link).filter(email=link.email).update(**NO_EMAIL)


def queue_moves(tournament: Tournament, matches: Collection[int]) -> None:
    """Queues one mail for each pair, however many of its matches have moved. Call it under the lock of that move."""
    links = _by_pair(listening_links().filter(entrant__tournament=tournament)) if has_mail_server() else {}
    moved, own = set(matches), defaultdict(list)
    for entrant, match in Slot.objects.filter(entrant__in=links).values_list("entrant", "match"):
        if match in moved:
            own[entrant].append(match)
    for entrant, ids in own.items():
        queue_mail(letters.moves, links[entrant].pk, ids, language=links[entrant].email_language)


def queue_news_of(match: Match) -> None:
    """Queues at once what `queue_what_is_due` would find of a match within minutes."""
    if has_mail_server():
        _queue_news(match.tournament, Match.objects.filter(pk=match.pk))


def queue_what_is_due() -> None:
    """Queues what waits for each pair, and tomorrow's matches. Each has a key, so none is queued twice."""
    now = timezone.now()
    seats = Slot.objects.filter(entrant__in=listening_links().values("entrant"))
    pending = Match.objects.filter(pk__in=seats.values("match"), state__in=UNFINISHED, is_draft=False)
    soon = (now, now + LOOK_AHEAD)
    may_have_news = Q(awaits_confirmation=True) | Q(proposals__starts_at__gt=now) | Q(due__range=soon)
    may_have_news |= Q(due=None, tournament__starts_at__range=soon)
    found = defaultdict(list)
    for tournament, match in with_dates(pending).filter(may_have_news).values_list("tournament", "pk"):
        found[tournament].append(match)
    for tournament in Tournament.objects.filter(pk__in=found):
        _queue_news(tournament, Match.objects.filter(pk__in=found[tournament.pk]))


def _queue_news(tournament: Tournament, matches: QuerySet[Match]) -> None:
    links = _by_pair(listening_links().filter(entrant__tournament=tournament))
    for fixture in fixtures_of(tournament, match_summaries(matches, tournament.stages.all())) if links else ():
        match = fixture.summary.id
        for link in (links[seat.entrant_id] for seat in fixture.summary.seats if seat.entrant_id in links):
            for kind, mark in news_for(link.entrant_id, fixture):
                about = "" if kind is News.TOMORROW else match  # one mail has all of a day's matches
                key = f"pair {link.pk} {link.generation} {kind} {about} {mark}"
                queue_mail(letters.news, link.pk, kind.value, mark, match, key=key, language=link.email_language)


def _by_pair(links: QuerySet[PairLink]) -> dict[int | None, PairLink]:
    return {link.entrant_id: link for link in links}


def _as_read(link: PairLink) -> QuerySet[PairLink]:
    return PairLink.objects.filter(pk=link.pk, generation=link.generation)
