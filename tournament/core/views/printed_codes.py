"""Finds the printed QR codes that no longer lead to this computer."""

from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournament.core.addresses import is_off_the_network, shared_origin, still_leads_here
from tournament.models import Tournament

_TITLES = {
    "print_cards": _("Table cards"),
    "print_judges": _("Judges' cards"),
    "print_poster": _("Poster"),
    "print_menu": _("Print"),
}


class OutdatedCodes(NamedTuple):
    tournament: Tournament
    old_origin: str
    new_origin: str  # empty while this computer is on no network
    pages: list[tuple[str, str]]  # the title and address of each to print again


def outdated_codes(request: HttpRequest, tournaments: Iterable[Tournament]) -> list[OutdatedCodes]:
    leads_here = cache(partial(still_leads_here, request=request))
    found = []
    for tournament in tournaments:
        printed = tournament.printed_origins or {"print_menu": tournament.printed_origin}  # 0.1.0 kept only the last
        if stale := {page: origin for page, origin in printed.items() if origin and not leads_here(origin)}:
            pages = [(str(_TITLES[page]), reverse(page, args=[tournament.slug])) for page in sorted(stale)]
            found.append((tournament, ", ".join(sorted(set(stale.values()))), pages))
    if not found:
        return []
    now = shared_origin(request)
    new_origin = "" if is_off_the_network(now) else now
    return [OutdatedCodes(tournament, old_origin, new_origin, pages) for tournament, old_origin, pages in found]
