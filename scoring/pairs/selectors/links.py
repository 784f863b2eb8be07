"""Finds which pair a private link lets in."""

from django.utils.crypto import constant_time_compare

from tournament.accounts.selectors import id_in
from tournament.models import PairLink, Tournament


def link_with(secret: str) -> PairLink | None:
    found = PairLink.objects.filter(pk=id_in(secret), is_revoked=False, entrant__tournament__players_keep_score=True)
    link = found.filter(entrant__tournament__is_suspended=False).select_related("entrant__tournament").first()
    return link if link and constant_time_compare(link.secret, secret) else None


def links_by_pair(tournament: Tournament) -> dict[int, PairLink]:
    """Returns the links that let their pairs in now, by the entrant's id."""
    links = PairLink.objects.filter(entrant__tournament=tournament, is_revoked=False).select_related("entrant")
    return {link.entrant.pk: link for link in links} if tournament.players_keep_score else {}
