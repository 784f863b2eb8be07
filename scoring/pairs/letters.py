"""Writes the pairs' mails, as they leave. Each function returns None if there is no longer anybody or anything to tell.

Queued mails name these functions, so keep their names and arguments.
"""

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.pairs.selectors.fixtures import fixtures_of
from scoring.pairs.selectors.news import News, links_with_an_address, listening_links, news_for
from scoring.pairs.words import proposal_of
from scoring.sheets.words import line_of
from tournament.core.services.mail import Letter
from tournament.matches.selectors.matches import summaries_of_entrant
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import PairLink
from tournament.stages.words.moves import moves_text


def confirmation(link_id: int) -> Letter | None:
    """Asks an address to confirm. It may be a stranger's, so it gets neither the pair's link nor anything typed."""
    link = _found(links_with_an_address().filter(is_email_confirmed=False), link_id)
    if link is None:
        return None
    body = _(
        "Somebody has asked for notices of a pair's matches at this address. If it was you, open this link and press "
        "the button. If not, do nothing, and no notice will come."
    )
    address = settings.PUBLIC_URL + reverse("confirm_pair_mails", args=[link.email_secret])
    return Letter(link.email, _("Confirm your address, to be told of your matches"), f"{body}\n\n{address}\n")


def news(link_id: int, kind: str, mark: str, match_id: int) -> Letter | None:
    link = _found(listening_links(), link_id)
    if link is None:
        return None
    tournament, own = link.entrant.tournament, _matches_of(link)
    fixtures = [each for each in fixtures_of(tournament, own) if (News(kind), mark) in news_for(link.entrant_id, each)]
    fixtures = [each for each in fixtures if kind == News.TOMORROW or each.summary.id == match_id]
    if not fixtures:
        return None
    with timezone.override(tournament.zone):
        subject, detail = {
            News.RESULT: (_("A result is waiting for you to confirm it"), ""),
            News.DISPUTE: (_("The other pair does not agree with the result"), fixtures[0].dispute),
            News.PROPOSAL: (_("The other pair proposes another date"), proposal_of(fixtures[0])),
            News.TOMORROW: (_("You play tomorrow"), ""),
        }[News(kind)]
    heading = ": ".join(filter(None, [subject, detail]))
    return _letter(link, subject, "\n\n".join([heading, *(line_of(each.summary) for each in fixtures)]))


def moves(link_id: int, match_ids: list[int]) -> Letter | None:
    link = _found(listening_links(), link_id)
    moved = [each for each in _matches_of(link) if each.id in match_ids and not each.is_done] if link else []
    if not (link and moved):
        return None
    return _letter(link, _("A match of yours has moved"), moves_text(link.entrant.tournament, moved))


def _found(links: QuerySet[PairLink], link_id: int) -> PairLink | None:
    return links.filter(pk=link_id).first()


def _matches_of(link: PairLink) -> list[MatchSummary]:
    own = summaries_of_entrant(link.entrant_id, link.entrant.tournament.stages.all())
    return [each for each in own if not each.is_bye]


def _letter(link: PairLink, subject: str, text: str) -> Letter:
    stop_url = settings.PUBLIC_URL + reverse("stop_pair_mails", args=[link.email_secret])
    parts = [
        text,
        _("Your pair's private link. Do not pass it on:") + f"\n{settings.PUBLIC_URL}{link.get_absolute_url()}",
        _("To stop these e-mails:") + f"\n{stop_url}\n",
    ]
    return Letter(link.email, f"{subject} · {link.entrant.tournament.name}", "\n\n".join(parts), stop_url)
