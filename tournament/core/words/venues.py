"""Tells the user that a phone was moved out of a venue."""

from django.utils.translation import gettext as _

from tournament.rosters.private import details_in


def venue_notices(*typed: str | None) -> list[str]:
    """Returns a sentence for each detail that `public_venue` moves out of these."""
    message = _("%(detail)s will not be public. It is kept in “Venues' phones”, under “Date, place and prizes”.")
    details = dict.fromkeys(each.text for venue in typed for each in details_in(venue or ""))
    return [message % {"detail": each} for each in details]
