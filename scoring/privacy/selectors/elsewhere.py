"""Finds where an erased person may still be."""

from typing import NamedTuple

from django.contrib.auth.models import User

from tournament.accounts.selectors import tournaments_of
from tournament.models import Entrant, Erasure, QualifierSource, Tournament
from tournament.models.erasure import stamp_of


class Copy(NamedTuple):
    entrant: Entrant
    name: str


class Elsewhere(NamedTuple):
    own: list[Copy]  # in the organizer's tournaments
    others: int  # how many tournaments of other organizers took pairs from these, and have that name


def searched_by(erasure: Erasure, user: User) -> list[Tournament]:
    """Returns those of the organizer's tournaments that an erasure went through."""
    return [each for each in tournaments_of(user).order_by("pk") if stamp_of(each) in erasure.tournaments]


def copies_left(erasure: Erasure, user: User) -> Elsewhere:
    own, takers = tournaments_of(user), QualifierSource.objects.none()
    for each in searched_by(erasure, user):
        takers |= QualifierSource.objects.filter(slug=each.slug, source_created_at=each.created_at)
    foreign = Tournament.objects.filter(pk__in=takers.values("tournament")).exclude(pk__in=own)
    others = {copy.entrant.tournament_id for copy in _named(erasure, list(foreign))}
    return Elsewhere(_named(erasure, list(own.order_by("pk"))), len(others))


def _named(erasure: Erasure, tournaments: list[Tournament]) -> list[Copy]:
    return [
        Copy(entrant, name)
        for tournament in tournaments
        for entrant in tournament.entrants.only("tournament", "number", "name", "players", "substitutes")
        for name in (*(entrant.known_players or [entrant.name]), *entrant.substitutes)
        if erasure.digest(name) in erasure.names
    ]
