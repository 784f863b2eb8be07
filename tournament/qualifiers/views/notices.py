"""Tells a desk of corrections that reach from one tournament into another."""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from tournament.accounts.selectors import owns
from tournament.accounts.views.guards import organizer
from tournament.models import Tournament
from tournament.qualifiers.selectors.sources import changes_around
from tournament.qualifiers.words import change_text, fed_text


def qualifier_notices(request: HttpRequest, tournament: Tournament) -> list[tuple[str, str]]:
    """Returns each change in words, with the page that mends it if this organizer may open that."""
    user = organizer(request)
    own, fed = changes_around(tournament, user)
    notices = [(change_text(watch), _page(tournament)) for watch in own]
    for watch in fed:
        notices.append((fed_text(watch), _page(watch.row.tournament) if owns(user, watch.row.tournament) else ""))
    return notices


def warn_of_qualifiers(request: HttpRequest, tournament: Tournament) -> None:
    """Warns at once the organizer who has just corrected a source."""
    for watch in changes_around(tournament, organizer(request))[1]:
        messages.warning(request, fed_text(watch))


def _page(tournament: Tournament) -> str:
    return reverse("qualifiers", args=[tournament.slug])
