"""Which printed QR codes no longer lead to this computer."""

from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from tournament.core.addresses import is_off_the_network, shared_origin, still_leads_here
from tournament.models import Tournament


class OutdatedCodes(NamedTuple):
    tournament: Tournament
    old_origin: str
    new_origin: str  # empty while this computer is on no network
    pages: list[tuple[str, str]]  # the title and address of each to print again


def outdated_codes(request: HttpRequest, tournaments: Iterable[Tournament]) -> list[OutdatedCodes]:
    leads_here = cache(partial(still_leads_here, request=request))
    titles = {"print_cards": _("Table cards"), "print_judges": _("Judges' cards"), "print_poster": _("Poster")}
    found = []
    for tournament in tournaments:
        printed = tournament.printed_origins or {"print_menu": tournament.printed_origin}  # 0.1.0 kept only the last
        if stale := {page: origin for page, origin in printed.items() if origin and not leads_here(origin)}:
            pages = [(titles.get(page, _("Print")), reverse(page, args=[tournament.slug])) for page in sorted(stale)]
            now = shared_origin(request)
            old_origins = ", ".join(sorted(set(stale.values())))
            found.append(OutdatedCodes(tournament, old_origins, "" if is_off_the_network(now) else now, pages))
    return found
