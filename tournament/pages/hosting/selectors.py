"""Finds accounts and tournaments for the site's owner."""

import re

from django.contrib.auth.models import User
from django.db.models import Count, Q, QuerySet
from django.utils.crypto import constant_time_compare

from scoring.transfer.services.staging import IS_STAGED
from tournament.accounts.selectors import id_in
from tournament.core.selectors.tournaments import matching
from tournament.models import PairLink, Series, Tournament
from tournament.rosters.names import search_key


def found_accounts(text: str) -> QuerySet[User]:
    """Returns those with that text in their name or address, or who organize the page at that address."""
    organizers = Q(pk__in=Tournament.objects.filter(slug=_slug_in(text)).values("owners"))
    organizers |= Q(pk__in=Series.objects.filter(slug=_slug_in(text)).values("owners"))
    found = User.objects.filter(_called(text) | organizers if text else Q())
    return found.annotate(tournament_count=Count("tournaments")).order_by("-pk")


def found_tournaments(text: str) -> QuerySet[Tournament]:
    """Returns those with those words, at that address, or of the organizer with that name."""
    wanted = Q()
    if text:
        theirs = Q(pk__in=User.objects.filter(_called(text)).values("tournaments"))
        wanted = matching(text) | Q(slug=_slug_in(text)) | Q(series__slug=_slug_in(text)) | theirs
    return Tournament.objects.filter(wanted).exclude(IS_STAGED).prefetch_related("owners").order_by("-pk")


def _called(text: str) -> Q:
    """Returns the filter for accounts with that text in their address or, whatever its accents, in their name."""
    key, names = search_key(text), User.objects.values_list("pk", "username")
    return Q(pk__in=[pk for pk, name in names if key in search_key(name)]) | Q(email__icontains=text)


def _slug_in(text: str) -> str:
    if secret := re.search(r"/p/([^/\s?#]+)", text):
        link = PairLink.objects.filter(pk=id_in(secret[1])).first()
        if link and constant_time_compare(link.secret, secret[1]):
            return link.entrant.tournament.slug
    found = re.search(r"/[tso]/([-\w]+)", text)
    return found[1] if found else text
