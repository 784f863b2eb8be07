"""Decides who may make each call of the API."""

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.security import HttpBearer

from tournament.accounts.selectors import NOT_INDEXED, is_indexed, owns, user_with_token
from tournament.core.api.types import Number, Stamps
from tournament.core.consent import Consent
from tournament.core.errors import Forbidden
from tournament.core.selectors.prepared import first_or_404
from tournament.core.selectors.tournaments import tournaments_with_slug
from tournament.models import Entrant, Tournament

_READ_AS_PUBLIC = "read_as_public"


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return user_with_token(token)


class Voiding(Schema):
    void: list[Number] = Field(
        [], description="Matches whose play may be voided, as a `next_match_begun` error listed them"
    )
    stamps: Stamps = []

    def consent(self, request: HttpRequest) -> Consent:
        return Consent(caller_name(request), self.void, self.stamps)


class WithPassword(Schema):
    password: str = Field(..., max_length=4096, description="Your own. A token alone deletes no account")


def caller(request: HttpRequest) -> User:
    user: User = request.auth  # type: ignore[attr-defined]
    return user


def caller_name(request: HttpRequest) -> str:
    return caller(request).get_username()


def calls_as_owner(request: HttpRequest, tournament: Tournament) -> bool:
    """Returns whether the caller organizes the tournament, for calls that need no token but show more with one."""
    return owns(Bearer()(request), tournament)


def check_readable(request: HttpRequest, tournament: Tournament) -> Tournament:
    if not calls_as_owner(request, tournament):
        if not _is_known_to(request, tournament):
            raise Http404
        request.META[NOT_INDEXED] = not is_indexed(tournament)
        vars(request)[_READ_AS_PUBLIC] = tournament
    return tournament


def read_as_public(request: HttpRequest) -> Tournament | None:
    """Returns the tournament that this call has read without being its organizer's."""
    return vars(request).get(_READ_AS_PUBLIC)


def check_owned(request: HttpRequest, tournament: Tournament) -> Tournament:
    if owns(caller(request), tournament):
        return tournament
    if _is_known_to(request, tournament):
        raise Forbidden("forbidden", _("That tournament belongs to another organizer."))
    raise Http404


def readable(request: HttpRequest, slug: str) -> Tournament:
    return check_readable(request, first_or_404(tournaments_with_slug(slug)))


def owned(request: HttpRequest, slug: str) -> Tournament:
    return check_owned(request, first_or_404(tournaments_with_slug(slug)))


def owned_entrant(request: HttpRequest, slug: str, number: int) -> Entrant:
    return get_object_or_404(owned(request, slug).entrants, number=number)


def _is_known_to(request: HttpRequest, tournament: Tournament) -> bool:
    """Returns whether a stranger may read it. If it is unlisted they must name it, since ids can be guessed."""
    named = request.resolver_match.kwargs.get("slug") if request.resolver_match else None
    return tournament.is_public and (tournament.is_listed or tournament.slug in (named, request.GET.get("tournament")))
