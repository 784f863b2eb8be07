"""Finds the matches that a pair plays at home."""

from django.db.models import QuerySet

from rules_engine.sides import Side
from tournament.formats.registry import formats_where
from tournament.models import Entrant, Match


def hosted_by(entrant: Entrant) -> QuerySet[Match]:
    seats = entrant.slots.filter(side=Side.A.value, stage__format__in=formats_where(lambda each: each.has_home_sides))
    return Match.objects.filter(pk__in=seats.values("match"))
