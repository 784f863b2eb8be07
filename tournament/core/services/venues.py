"""Moves a phone or an address out of a venue, which is public, to the tournament's private list of them."""

from django.utils.translation import gettext as _

from tournament.core.errors import Problem
from tournament.models import Tournament
from tournament.models.tournament import MAX_VENUE_CONTACTS
from tournament.rosters.private import details_in, sift


def public_venue(tournament: Tournament, typed: str) -> str:
    """Returns the venue to store, and keeps its private details. Call it under the tournament's lock."""
    venue = sift(typed).public
    if venue != typed:
        stored = Tournament.objects.filter(pk=tournament.pk)
        lines = stored.values_list("venue_contacts", flat=True).get().splitlines()
        lines += [": ".join(filter(None, [venue, each.text])) for each in details_in(typed)]
        tournament.venue_contacts = "\n".join(dict.fromkeys(lines))
        if len(tournament.venue_contacts) > MAX_VENUE_CONTACTS:
            raise Problem("too_long", _("The list of venues' phones is full. Leave the phone out of the venue."))
        stored.update(venue_contacts=tournament.venue_contacts)
    return venue
