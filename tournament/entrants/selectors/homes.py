"""The matches that a pair plays at home."""

from django.db.models import QuerySet

from rules_engine.sides import Side
from tournament.models import Entrant, Match, Stage


def hosted_by(entrant: Entrant) -> QuerySet[Match]:
    seats = entrant.slots.filter(side=Side.A.value, stage__format=Stage.Format.GROUPS)
    return Match.objects.filter(pk__in=seats.values("match"))
