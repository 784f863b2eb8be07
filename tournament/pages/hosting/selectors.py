"""Finds accounts and tournaments for the site's owner."""

import re

from django.contrib.auth.models import User
from django.db.models import Count, Q, QuerySet

from scoring.transfer.services.staging import IS_STAGED
from tournament.core.selectors.tournaments import matching
from tournament.models import Series, Tournament


def found_accounts(text: str) -> QuerySet[User]:
    """Returns those with that text in their name or address, or who organize the page at that address."""
    organizers = Q(pk__in=Tournament.objects.filter(slug=_slug_in(text)).values("owners"))
    organizers |= Q(pk__in=Series.objects.filter(slug=_slug_in(text)).values("owners"))
    found = User.objects.filter(Q(username__icontains=text) | Q(email__icontains=text) | organizers)
    return found.annotate(tournament_count=Count("tournaments")).order_by("-pk")


def found_tournaments(text: str) -> QuerySet[Tournament]:
    """Returns those with those words, at that address, or of the organizer with that name."""
    theirs = Q(pk__in=User.objects.filter(Q(username__icontains=text) | Q(email__icontains=text)).values("tournaments"))
    wanted = matching(text) | Q(slug=_slug_in(text)) | Q(series__slug=_slug_in(text)) | theirs if text else Q()
    return Tournament.objects.filter(wanted).exclude(IS_STAGED).prefetch_related("owners").order_by("-pk")


def _slug_in(text: str) -> str:
    found = re.search(r"/[tso]/([-\w]+)", text)
    return found[1] if found else text
